/** UTF-16 shows in its byte-order mark, or else in the zero byte of its first character. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // What Excel's plain "CSV" and Notepad's "ANSI" are in Western countries.
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The text of a file in any usual encoding. */
export function decodeText(bytes: Uint8Array): string {
  // Joined and re-saved files gather more byte-order marks, and DOS tools end a file with Ctrl-Z.
  return decode(bytes).replaceAll("\uFEFF", "").replaceAll("\x1a", "");
}
