// Chooses what runs a student's program. Nothing of C++ is loaded until it is needed.
/** @import { Runner } from "./types" */
import { Sandbox } from "./python/sandbox.js";

/**
 * @param {Record<string, string>} files the main one first
 * @returns {Promise<Runner>}
 */
export async function runnerFor(files) {
  if (/\.py$/i.test(Object.keys(files)[0])) return new Sandbox();
  const { CppSandbox } = await import("./cpp/sandbox.js");
  return new CppSandbox();
}
