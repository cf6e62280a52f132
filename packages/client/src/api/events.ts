/** The data of each server-sent event with this name, until the stream ends. `onChunk` is told of any sign of life. */
export async function* serverSentEvents(
  body: ReadableStream<Uint8Array>,
  name: string,
  onChunk: () => void,
): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onChunk();
    const messages = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = messages.pop() ?? "";
    for (const lines of messages.map((message) => message.split("\n"))) {
      const data = lines.find((line) => line.startsWith("data: "));
      if (data && lines.includes(`event: ${name}`)) yield data.slice("data: ".length);
    }
  }
}
