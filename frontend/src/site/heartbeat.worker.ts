addEventListener("message", ({ data: everyMs }: MessageEvent<number>) => setInterval(() => postMessage(null), everyMs));
