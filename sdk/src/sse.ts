/** One server-sent event. */
export interface Message {
  event: string;
  data: string;
}

/** Reads server-sent events until the stream ends. Leaving the loop closes the connection. */
export async function* messages(body: ReadableStream<Uint8Array>): AsyncGenerator<Message> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let pending = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const blocks = (pending + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      pending = blocks.pop() ?? "";
      for (const block of blocks) {
        const data = valuesOf(block, "data");
        if (data.length > 0) yield { event: valuesOf(block, "event")[0] ?? "message", data: data.join("\n") };
      }
    }
  } finally {
    await reader.cancel().catch(() => undefined); // a broken stream has thrown already
  }
}

function valuesOf(block: string, field: string): string[] {
  const lines = block.split("\n").filter((line) => line.startsWith(`${field}:`));
  return lines.map((line) => line.slice(field.length + 1).trimStart());
}
