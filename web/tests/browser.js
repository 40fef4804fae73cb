// Headless Chromium, drawing with SwiftShader.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
