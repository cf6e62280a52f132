import { EventSourceParserStream } from "eventsource-parser/stream";

/** The data of each server-sent event with this name, until the stream ends. `onHeard` is told of heartbeats too. */
export async function* serverSentEvents(
  body: NonNullable<Response["body"]>,
  name: string,
  onHeard: () => void,
): AsyncGenerator<string> {
  const parser = new EventSourceParserStream({ onComment: onHeard });
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(parser).getReader();
  for (let next = await events.read(); !next.done; next = await events.read()) {
    onHeard();
    if (next.value.event === name) yield next.value.data;
  }
}
