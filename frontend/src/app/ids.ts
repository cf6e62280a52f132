/** The id of a bot or battle in a link, if it is one of the `count` that exist. */
export function idAmong(text: string, count: number): number | undefined {
  return /^[1-9]\d*$/.test(text) && Number(text) <= count ? Number(text) : undefined;
}
