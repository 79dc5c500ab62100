// The script of a worker that computes one product.

import load, { multiply } from "oddsmith-glue";
import type { ProductTask } from "./products";

onmessage = ({ data: { module, factors } }: MessageEvent<ProductTask>) => {
  load({ module_or_path: module })
    .then(() => {
      const words = multiply(...factors);
      postMessage(words, { transfer: [words.buffer] });
    })
    .catch(reportError);
};
