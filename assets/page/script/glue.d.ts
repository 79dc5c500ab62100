// The code that wasm-bindgen generates for `src/page/boundary.rs`. `.ci/page` gives it this name.
declare module "oddsmith-glue" {
  export interface Exports {
    memory: WebAssembly.Memory;
    handle_request: () => void;
    run_jobs: () => void;
    run_deeper: () => void;
    reserve_bytes: (length: number) => number;
    asyncify_get_state: () => number;
    asyncify_start_unwind: (buffer: number) => void;
    asyncify_stop_unwind: () => void;
    asyncify_start_rewind: (buffer: number) => void;
    asyncify_stop_rewind: () => void;
  }

  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<Exports>;
  export function multiply(a: Uint32Array, b: Uint32Array): Uint32Array<ArrayBuffer>;
}
