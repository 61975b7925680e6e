// Whether the browser may delete the learner's work, and how much of it is in no file of theirs.
import { recall, remember } from "./site.js";

const CHANGED = "worked since download";
const SAFE = "storage is kept";

export const changedSinceDownload = () => JSON.parse(recall(CHANGED) ?? "[]");
export const noteChange = (path) => remember(CHANGED, JSON.stringify([...new Set([...changedSinceDownload(), path])]));
export const noteDownload = () => remember(CHANGED, "[]");

// Storage is safe only once the browser has promised to keep it. Over plain HTTP it cannot even be asked.
export async function askToKeepStorage() {
  const isSafe = await navigator.storage?.persist?.().catch(() => false);
  remember(SAFE, isSafe ? "yes" : "");
}

export const isAtRisk = () => changedSinceDownload().length > 0 && !recall(SAFE);
