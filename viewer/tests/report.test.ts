import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import {
  launchBrowser,
  type PixelTest,
  pixelsOf,
  sourceFolder,
  surefoot,
  type Visit,
  visit,
} from "./support";

const HOSTILE = "</script><b>";
const FAULT_TICK = 150;
const SECONDS = 5;
const ROUND_TRIP_MS = 120;

const isBody: PixelTest = (red, green, blue) =>
  red > 130 && red > 1.3 * green && green > 1.4 * blue;
const isGhost: PixelTest = (red, _, blue) => blue > 150 && blue > red + 60;
const isFootprint: PixelTest = (red, green, blue) => green > 2 * red && green > 1.2 * blue;
const isLevel: PixelTest = (red, _, blue) => red > 70 && blue >= red && blue < 1.4 * red;
const isPlatform: PixelTest = (red, green, blue) =>
  red > 1.15 * blue && red < 1.15 * green && green <= red;
const isAttack: PixelTest = (red, green, blue) =>
  red > 150 && green < 0.45 * red && blue > green && blue < 0.6 * red;
const isRewound: PixelTest = (red, green, blue) => red > green + 50 && blue > red;
const isHitbox: PixelTest = (red, green, blue) =>
  blue > red + 60 && blue > green + 50 && green >= red;
const isLost: PixelTest = (red, green, blue) => red === 0xff && green === 0x5c && blue === 0x69;

let browser: Browser;
let folder: string;

// Its idle clip and its idle state both have the hostile name.
function writeCharacter(): string {
  const text = readFileSync(join(sourceFolder, "examples", "mannequin.toml"), "utf8")
    .replace(/^idle =/gm, `"${HOSTILE}" =`)
    .replace(/(?<!take = )"idle"/g, `"${HOSTILE}"`);
  writeFileSync(join(folder, "hostile.toml"), text);
  return join(folder, "hostile.toml");
}

// Returns what `sim` measured, as JSON.
function record(name: string, options: string, ...more: string[]): string {
  const common = `sim --json --seconds ${SECONDS} --fps 60 --level flat`;
  return surefoot(...`${common} ${options}`.split(" "), "--out", join(folder, name), ...more);
}

async function open(words: string[], prepare?: () => void): Promise<Visit> {
  const file = join(folder, "report.html");
  surefoot("view", ...words, "-o", file);
  const seen = await visit(browser, pathToFileURL(file).href, prepare);
  await seen.page.locator(".lane-names span").first().waitFor();
  return seen;
}

function withoutWebGl(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind: string) {
    return kind === "2d" ? getContext.call(this, kind) : null;
  };
}

function reaches(page: Page, tick: number): Promise<void> {
  return page.locator("output").getByText(`tick ${tick}`, { exact: true }).waitFor();
}

async function scrubTo(page: Page, share: number): Promise<void> {
  const { x, y, width } = (await page.locator(".lanes").boundingBox()) ?? assert.fail();
  await page.mouse.move(x + 1, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width * share, y + 5);
  await page.mouse.up();
}

// The rows of the table of stages, by "stage.field".
async function stagesAt(page: Page, tick: number) {
  await page.keyboard.press("2");
  await page.getByText(`Stages at tick ${tick}`, { exact: true }).waitFor();
  const entries = await page.locator(".stages tr:has(td)").evaluateAll((rows) =>
    rows.map((row) => {
      const [field, server, peer] = [...row.children].map((cell) => cell.textContent);
      const name = `${row.parentElement?.firstChild?.textContent}.${field}`;
      return [name, { server, peer, differs: row.className === "differs" }];
    }),
  );
  return Object.fromEntries(entries);
}

function exported(capture: string, tick: number, column: string): number {
  const lines = surefoot("export", join(folder, capture), "--ticks").split("\n");
  const row = lines.find((line) => new RegExp(`^${tick},\\w+,1,`).test(line)) ?? assert.fail();
  return Number(row.split(",")[lines[0].split(",").indexOf(column)]);
}

describe("a report", () => {
  before(async () => {
    browser = await launchBrowser();
    folder = mkdtempSync(join(tmpdir(), "surefoot-"));
    const fault = `--fault root-bit@${FAULT_TICK} --fault-on client1 --players 2`;
    record("faulty", `${fault} --rtt ${ROUND_TRIP_MS} --jitter 0`, "--character", writeCharacter());
  });

  after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });

  describe("of a match with an injected fault", () => {
    let seen: Visit;
    let page: Page;

    before(async () => {
      seen = await open([join(folder, "faulty")]);
      page = seen.page;
    });
    after(() => page.close());

    it("opens on the diagnosis, as the peer at fault saw it", async () => {
      await reaches(page, FAULT_TICK);
      assert.match(await page.innerText(".verdict"), /defect in root[\s\S]*tick 150, character 1/);
      assert.match(await page.innerText(".legend"), /character 1 on client1/);
    });

    it("draws the level, the body and its footprints", async () => {
      const all = await pixelsOf(page, ".stage canvas");
      assert.ok(all(isLevel) > 50_000);
      assert.ok(all(isBody) > 1000);

      await page.keyboard.press("f");
      await page.locator("[aria-pressed=false]", { hasText: "Footprints" }).waitFor();
      const fewer = await pixelsOf(page, ".stage canvas");
      assert.ok(all(isFootprint) > fewer(isFootprint) + 30);
    });

    it("charts the link's round trip, and marks its losses", async () => {
      const shown = await page.locator(".key", { hasText: "link" }).locator("b").innerText();
      assert.ok(Math.abs(Number(shown) - ROUND_TRIP_MS) <= 1000 / 60, shown);
      // The incident's diamond is as red, and has under 200 pixels.
      assert.ok((await pixelsOf(page, ".lanes"))(isLost) > 250);
    });

    it("scrubs, steps by a tick and plays", async () => {
      const position = page.locator(".chart .key b").first();
      await page.getByLabel("Axis").selectOption("z");
      await scrubTo(page, 0.8);
      await reaches(page, 240);
      assert.ok(
        Math.abs(
          Number(await position.innerText()) - exported("faulty/server.sfcap", 240, "move.z"),
        ) < 1e-3,
      );

      await page.keyboard.press("ArrowRight");
      await reaches(page, 241);
      await page.keyboard.press("Shift+ArrowLeft");
      await reaches(page, 231);
      await page.keyboard.press("End");
      await page.keyboard.press("Shift+ArrowLeft");
      await page.keyboard.press("Space");
      await reaches(page, SECONDS * 60);
    });

    it("jumps to the incident, and shows its one bit in the table of stages", async () => {
      await page.keyboard.press("Home");
      await reaches(page, 0);
      await page.getByLabel("Next incident").click();
      const rows = await stagesAt(page, FAULT_TICK);

      const first = Object.keys(rows).find((name) => rows[name].differs) ?? "";
      assert.match(first, /^root\./);
      assert.notEqual(rows[first].server, rows[first].peer);
      const value = exported("faulty/client1.sfcap", FAULT_TICK, first);
      assert.ok(Math.abs(Number(rows[first].peer) - value) <= 1e-6 * Math.abs(value));

      await page.keyboard.press("ArrowLeft");
      const earlier = await stagesAt(page, FAULT_TICK - 1);
      assert.ok(Object.values(earlier).every((row) => !row.differs));
    });

    it("keeps a hostile name as text", async () => {
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      const rows = await stagesAt(page, 1);
      assert.equal(rows["blend.clip0"].server, HOSTILE);
      assert.equal(rows["machine.state"].server, HOSTILE);
      assert.equal(await page.locator(".stages b").count(), 0);
    });

    it("fetched nothing, and may not", async () => {
      assert.deepEqual(seen.requests, [page.url()]);
      assert.deepEqual(seen.errors, []);
      // Only the policy would refuse an address that holds its own data.
      await assert.rejects(page.evaluate(() => fetch("data:,")));
    });
  });

  it("sets two runs side by side, with the server's ghost where it disagrees", async () => {
    const measured = record("pair", "--mode split,predicted --players 1");
    const runs = ["split-bad", "predicted-bad"].map((name) => join(folder, "pair", name));
    const { page, errors } = await open(runs);

    assert.deepEqual(await page.locator(".verdict .chip").allInnerTexts(), [
      "defect in root",
      "no defect",
    ]);
    const counts = [...measured.matchAll(/"corrections": \{\s*"count": (\d+)/g)].map((m) => m[1]);
    assert.deepEqual(await page.locator(".figures div:first-child b").allInnerTexts(), counts);

    await page.keyboard.press("t");
    await page.locator("[aria-pressed=false]", { hasText: "Trail" }).waitFor();
    const split = await pixelsOf(page, ".pane:first-child canvas");
    const predicted = await pixelsOf(page, ".pane:last-child canvas");
    assert.ok(split(isGhost) > predicted(isGhost) + 300);
    assert.deepEqual(errors, []);
    await page.close();
  });

  it("shows a window of one client's capture, and says so when there is no WebGL", async () => {
    const capture = join(folder, "faulty", "client1.sfcap");
    const { page, errors } = await open([capture, "--from", "2", "--to", "4"], withoutWebGl);
    assert.match(await page.innerText(".stage .notice"), /needs WebGL/);

    await page.keyboard.press("Home");
    await page.locator("output", { hasText: "0:02.00" }).waitFor();
    await page.keyboard.press("End");
    await page.locator("output", { hasText: "0:04.00" }).waitFor();
    assert.equal(await page.locator(".chart").count(), 6);
    assert.deepEqual(errors, []);
    await page.close();
  });

  it("gives another engine's traces a trail, charts and a diagnosis", async () => {
    // In centimetres. The client follows its root velocity, and from tick 60 the server is slower.
    const rows = (position: (tick: number) => string) =>
      Array.from({ length: 120 }, (_, tick) => `${tick},${position(tick)}`).join("\n");
    const slowed = (tick: number) => 5 * tick - Math.max(tick - 59, 0);
    const traces = join(folder, "traces");
    mkdirSync(traces);
    writeFileSync(
      join(traces, "server.csv"),
      `tick,move.x,move.y,move.z\n${rows((tick) => `${slowed(tick)},0,0`)}`,
    );
    writeFileSync(
      join(traces, "client.csv"),
      `tick,move.x,move.y,move.z,root.vx,root.vy,root.vz\n${rows((tick) => `${5 * tick},0,0,300,0,0`)}`,
    );

    const { page, errors } = await open([traces, "--units", "cm"]);
    assert.match(await page.innerText(".verdict"), /defect in root/);
    await page.keyboard.press("End");
    await reaches(page, 119);
    assert.deepEqual(await page.locator(".chart .key b").allInnerTexts(), [
      "5.350",
      "5.950",
      "2.40",
      "3.00",
      "3.00",
      "60.00",
    ]);

    const count = await pixelsOf(page, ".stage canvas");
    assert.ok(count(isBody) > 200 && count(isGhost) > 200);
    const stages = await stagesAt(page, 119);
    assert.deepEqual([stages["move.x"].differs, stages["move.z"].differs], [true, false]);
    assert.deepEqual(errors, []);
    await page.close();
  });

  it("jumps to a hit, and draws its attack, the rewound pose and the hitboxes", async () => {
    record("brawl", "--bot brawl --players 2");
    const { page, errors } = await open([join(folder, "brawl")]);
    await page.keyboard.press("Home");
    await page.keyboard.press("h");
    await page.locator(".captions", { hasText: /predicted and confirmed/ }).waitFor();
    assert.match(await page.innerText(".captions"), /rewound by [1-9]\d+ ms, as claimed/);
    const lanes = await page.locator(".lane-names span").allInnerTexts();
    assert.ok(lanes.includes("hits") && lanes.includes("events"));

    const shown = await pixelsOf(page, ".stage canvas");
    for (const key of "arb") {
      await page.keyboard.press(key);
    }
    await page.locator("[aria-pressed=true]", { hasText: "Hitboxes" }).waitFor();
    const toggled = await pixelsOf(page, ".stage canvas");
    assert.ok(shown(isAttack) > toggled(isAttack) + 20);
    assert.ok(shown(isRewound) > toggled(isRewound) + 100);
    assert.ok(toggled(isHitbox) > shown(isHitbox) + 100);
    assert.deepEqual(errors, []);
    await page.close();
  });

  it("keeps a lift and its footprints under a rider who has gone up 8 m", async () => {
    surefoot(
      ..."sim --seconds 5 --fps 60 --level lift --players 2 --out".split(" "),
      join(folder, "lift"),
    );
    const { page, errors } = await open([join(folder, "lift")]);
    await scrubTo(page, 0.8);
    await page
      .locator("output")
      .getByText(/tick 2[34]\d/)
      .waitFor();

    const count = await pixelsOf(page, ".stage canvas");
    await page.keyboard.press("f");
    await page.locator("[aria-pressed=false]", { hasText: "Footprints" }).waitFor();
    const fewer = await pixelsOf(page, ".stage canvas");
    assert.ok(count(isPlatform) > 50_000 && count(isBody) > 1000);
    assert.ok(count(isFootprint) > fewer(isFootprint) + 30);
    assert.deepEqual(errors, []);
    await page.close();
  });
});
