// Turns each SVG that it is sent into a PNG.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parentPort } from "node:worker_threads";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));

parentPort?.on("message", (svg: string) => {
  const scene = new Resvg(svg);
  const image = scene.render();
  parentPort?.postMessage(image.asPng());
  // WebAssembly's memory is not collected.
  image.free();
  scene.free();
});
