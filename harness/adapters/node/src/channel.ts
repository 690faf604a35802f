/** The way to misplay: its socket, where no logger can get in the way, or else standard input and output. */
import { once } from "node:events";
import { connect } from "node:net";
import type { Readable } from "node:stream";

import { type Write, claimStdout } from "./stdout.js";

export interface Channel {
  input: Readable;
  /** Resolves once the line has left the process, so that a hang in the next request cannot hold it back. */
  send: (line: string) => Promise<void>;
}

/** Time for what a program does after `serve`, in milliseconds. */
const LINGER = 500;

export async function openChannel(): Promise<Channel> {
  const { MISPLAY_SOCKET: address, MISPLAY_TOKEN: token } = process.env;
  // They are not meant for the engine's own children.
  delete process.env.MISPLAY_SOCKET;
  delete process.env.MISPLAY_TOKEN;
  return (address && token ? await overSocket(address, token) : undefined) ?? overStdio();
}

async function overSocket(address: string, token: string): Promise<Channel | undefined> {
  const colon = address.lastIndexOf(":");
  const [host, port] = [address.slice(0, colon), Number(address.slice(colon + 1))];
  const socket = connect({ host, port, noDelay: true });
  try {
    await once(socket, "connect");
  } catch (error) {
    // A sandbox may pass on the variables, and have a network of its own.
    console.error(`Using standard input and output, since misplay's socket is out of reach: ${String(error)}`);
    return undefined;
  }
  // An engine's own timer or server must not keep it alive without misplay.
  socket.on("end", () => setTimeout(() => process.exit(), LINGER).unref());
  const send = sender(socket.write.bind(socket));
  await send(token);
  return { input: socket, send };
}

function overStdio(): Channel {
  if (process.stdin.isTTY) console.error("Waiting for requests. Give this command to `misplay check --engine`.");
  return { input: process.stdin, send: sender(claimStdout()) };
}

function sender(write: Write): Channel["send"] {
  return (line) => new Promise((resolve) => write(`${line}\n`, resolve));
}
