export { botSvg, CHOOSERS, figureSvg, moduleSvg, TOKEN_LAYERS } from "./bot.ts";
export { type Card, cardSvg } from "./cards/cards.ts";
export type { Font } from "./cards/lettering.ts";
export { CARD } from "./cards/scenery.ts";
export { machineSvg } from "./machines.ts";
export { playerSvg } from "./player.ts";
export { svgDataUri } from "./shapes.ts";
