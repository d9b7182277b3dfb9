// Runs the built command, and drives Chromium. CTest says where they are.
import { execFileSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

// Software rendering on a busy machine is slow. Only a failing test waits this long.
const PATIENCE_MS = 30_000;

export const command = process.env.SUREFOOT_COMMAND ?? "surefoot";
export const sourceFolder = process.env.SUREFOOT_SOURCE_DIR ?? ".";

// Returns its standard output, and throws if it fails.
export function surefoot(...words: string[]): string {
  return execFileSync(command, words, { encoding: "utf8", maxBuffer: 1e8 });
}

function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

// Ends the process, as skipped, if there is no Chromium.
export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.SUREFOOT_BROWSER ?? candidates.find(canRun);
  if (!executablePath) {
    console.log("skipped: no Chromium is on PATH, and SUREFOOT_BROWSER names none");
    process.exit(0);
  }
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
}

export interface Visit {
  page: Page;
  errors: string[];
  requests: string[];
}

// `prepare` runs in the page before the page's own script.
export async function visit(browser: Browser, url: string, prepare?: () => void): Promise<Visit> {
  const page = await browser.newPage({ viewport: { width: 1100, height: 680 } });
  const seen: Visit = { page, errors: [], requests: [] };
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));

  if (prepare) {
    await page.addInitScript(prepare);
  }
  await page.goto(url);
  return seen;
}

export type PixelTest = (red: number, green: number, blue: number) => boolean;

// Takes a screenshot of an element, and gives a function that counts its pixels.
export async function pixelsOf(page: Page, selector: string): Promise<(test: PixelTest) => number> {
  const clip = (await page.locator(selector).first().boundingBox()) ?? undefined;
  const png = (await page.screenshot({ clip })).toString("base64");
  const text = await page.evaluate(async (encoded) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))]),
    );
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context?.drawImage(image, 0, 0);
    return context?.getImageData(0, 0, image.width, image.height).data.join() ?? "";
  }, png);

  const bytes = text.split(",").map(Number);
  return (test) =>
    bytes.filter((_, at) => at % 4 === 0 && test(bytes[at], bytes[at + 1], bytes[at + 2])).length;
}
