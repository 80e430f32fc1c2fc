// The Chromium that is installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? places.find(existsSync);
}

export const launch = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
