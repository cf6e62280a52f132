export const GRID = "#d8dee4";

export function steps(first: number, last: number, step: number): number[] {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

type Scale = (value: number) => number;

/** From a range of values to one of coordinates. */
export function scaleOf([low, high]: readonly [number, number], [from, to]: readonly [number, number]): Scale {
  return (value) => Math.round(10 * (from + ((to - from) * (value - low)) / (high - low))) / 10;
}

/** A chart for the manual, on a white card. */
export function chartSvg(width: number, height: number, title: string, marks: readonly string[]): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="sans-serif" font-size="14" fill="#24292f">
<title>${title}</title>
<rect width="${width}" height="${height}" rx="8" fill="#fff"/>
${marks.join("\n")}
</svg>
`;
}
