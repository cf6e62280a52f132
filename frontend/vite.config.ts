import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

/** `vite frontend` serves the page from source, and passes everything else to a running `arena demo`. */
const DEMO = "http://127.0.0.1:3000";

export default defineConfig({
  // One build serves a site under any path.
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../dist/page",
    emptyOutDir: true,
    // An inlined font or script would need a looser Content-Security-Policy.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // Importing our libraries runs nothing, so what only a later screen uses can wait for that screen.
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /[\\/]packages[\\/]\w+[\\/]src[\\/]/, sideEffects: false }] },
    },
    // What counts is the gzipped size, which a browser test holds to its budget.
    chunkSizeWarningLimit: 700,
  },
  worker: { format: "es" },
  server: {
    host: "127.0.0.1",
    proxy: Object.fromEntries(["/api", "/beacon", "/config.json", "/rpc"].map((path) => [path, DEMO])),
  },
});
