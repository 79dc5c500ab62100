// Workers that each compute one product of huge numbers, for `src/page/products.rs`.

/** What a worker is sent: the compiled module, and the words of two numbers. */
export interface ProductTask {
  module: WebAssembly.Module;
  factors: [Uint32Array, Uint32Array];
}

export class Products {
  /** The newest is last. A job that interrupts another ends before that goes on. */
  private readonly started: { worker: Worker; words?: Uint32Array }[] = [];
  private readonly workerAddress: string;

  constructor(
    private readonly module: WebAssembly.Module,
    workerScript: string,
  ) {
    this.workerAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  }

  get areAwaited(): boolean {
    return this.started.length > 0;
  }

  /** The words of the newest product once it is done. There are none if its worker has failed. */
  get finished(): Uint32Array | undefined {
    return this.started.at(-1)?.words;
  }

  start(a: Uint32Array, b: Uint32Array): void {
    const product: (typeof this.started)[number] = { worker: new Worker(this.workerAddress) };
    product.worker.onmessage = (event: MessageEvent<Uint32Array>) => (product.words = event.data);
    product.worker.onerror = () => (product.words = new Uint32Array());
    // The factors are views of all the module's memory, which must not be sent along.
    const task: ProductTask = { module: this.module, factors: [a.slice(), b.slice()] };
    product.worker.postMessage(
      task,
      task.factors.map((factor) => factor.buffer as ArrayBuffer),
    );
    this.started.push(product);
  }

  /** Ends the newest product, finished or not, and so frees its worker's memory. */
  end(): void {
    this.started.pop()?.worker.terminate();
  }
}
