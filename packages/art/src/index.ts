export { botSvg, CHOOSERS, figureSvg, moduleSvg, TOKEN_LAYERS } from "./bot.ts";
export { machineSvg } from "./machines.ts";
export { playerSvg } from "./player.ts";
export { svgDataUri } from "./shapes.ts";
