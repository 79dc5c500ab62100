// Finding and making elements. Text only ever goes into text nodes, so a label can never become markup.

export function find<E extends Element>(selector: string, type: new () => E, parent: ParentNode = document): E {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

export function byId(id: string): HTMLElement {
  return find(`#${id}`, HTMLElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const shownData = new WeakMap<Element, string>();

/** Gives `parent` new children only if `data` has changed, so that focus, scrolling and selection stay. */
export function fillIfChanged(parent: Element, data: unknown, makeChildren: () => (Node | string)[]): void {
  const json = JSON.stringify(data);
  if (shownData.get(parent) === json) return;
  shownData.set(parent, json);
  parent.replaceChildren(...makeChildren());
}

/** Gives `parent` exactly `count` children, and keeps those that it has. */
export function withChildCount(parent: Element, count: number, makeChild: () => Element): Element[] {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  for (let missing = count - parent.childElementCount; missing > 0; missing--) parent.append(makeChild());
  return [...parent.children];
}
