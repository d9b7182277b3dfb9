import { loadLevel } from "../report/level";
import { loadRigs } from "../report/outlook";
import { Pack } from "../report/pack";
import type { LevelShape, Rig } from "../scene/types";
import { ask } from "./connection";

// The characters by kind, and the level. They come packed as a report's do.
export async function askForScenery(): Promise<{ rigs: Rig[]; level: LevelShape }> {
  const pack = new Pack(new Uint8Array(await (await ask("/scenery")).arrayBuffer()));
  const manifest = await pack.manifest();
  return { rigs: await loadRigs(manifest, pack), level: await loadLevel(manifest.runs[0], pack) };
}
