// With `node --import`, this lets an example find the package's two libraries in their source, which needs no build.
import { registerHooks } from "node:module";

registerHooks({
  resolve(specifier, context, next) {
    const [, library] = /^botarena\/(\w+)$/.exec(specifier) ?? [];
    return next(library ? new URL(`../../${library}/src/public.ts`, import.meta.url).href : specifier, context);
  },
});
