/** A model's server on a free loopback port, which gives the replies that it is told to, in order. */

import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Reply = (response: ServerResponse) => void;

export const MODEL = "scripted-1";

export class Endpoint {
  readonly heard: { path: string; key: string | undefined; body: string }[] = [];
  private replies: Reply[] = [];
  private readonly server = createServer(async (request, response) => {
    this.heard.push({ path: request.url ?? "", key: request.headers.authorization, body: await text(request) });
    if (request.url === "/v1/models") response.end(JSON.stringify({ data: [{ id: MODEL }] }));
    else (this.replies.shift() ?? refuses(418, "No reply was scripted"))(response);
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
  }

  close() {
    this.server.closeAllConnections();
    this.server.close();
  }

  get origin() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  will(...replies: Reply[]) {
    this.replies = replies;
  }
}

function streams(delta: object, reason: string): Reply {
  const chunk = { choices: [{ index: 0, delta, finish_reason: reason }] };
  return (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(chunk)}\n\n`);
}

export const says = (content: string) => streams({ role: "assistant", content }, "stop");

export function runs(code: string): Reply {
  const call = { index: 0, id: "c1", function: { name: "run_python", arguments: JSON.stringify({ code }) } };
  return streams({ tool_calls: [call] }, "tool_calls");
}

export function refuses(status: number, message: string): Reply {
  return (response) => response.writeHead(status).end(JSON.stringify({ error: { message } }));
}

export const neverAnswers: Reply = () => {};
