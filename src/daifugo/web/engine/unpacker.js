// A worker that unpacks one pack, and hands over the files.
import { unpack } from "./packs.js";

/** @param {MessageEvent<Blob>} message */
async function answer({ data }) {
  const files = await unpack(data);
  const [{ buffer }] = files.values(); // They share it.
  postMessage(files, { transfer: [buffer] });
}

onmessage = (message) => answer(message).catch(reportError);
