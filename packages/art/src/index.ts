export { botSvg, CHOOSERS, figureSvg, TOKEN_LAYERS } from "./bot.ts";
export { machineSvg } from "./machines.ts";
export { moduleSvg } from "./module.ts";
export { svgDataUri } from "./shapes.ts";
