// All that the page shows of one run, for one character as one peer saw it.
import type { Rig } from "../scene/types";
import type { Manifest, Platform, Rewinds, Run, Track } from "./data";
import { Motion } from "./motion";
import type { Pack } from "./pack";
import type { Sheet } from "./sheet";

// By name, so that it holds across runs.
export interface Selection {
  character: string;
  peer: string | null; // null for the character's owner
}

export interface Actor {
  track: Track;
  motion: Motion;
  plants: Sheet;
  attacks: Sheet; // the server's, where the peer took no steps of it
}

// One whom the subject's attacks were tested against.
export interface Rewound {
  character: number;
  motion: Motion; // a frame for each test
  present?: Motion; // on the server
}

export interface Outlook {
  run: Run;
  peer: number;
  character: number;
  cast: Actor[]; // all on the peer's screen
  subject?: Actor;
  ghost?: Actor; // the subject on the server, unless that is the peer
  track?: Track;
  serverTrack?: Track;

  rewinds: Rewound[];
  platforms: Motion[];
  ticks: Sheet;
  serverTicks: Sheet;
  events: Sheet;
  corrections: Sheet;
  waits: Sheet;
  down: Sheet;
  up: Sheet;
}

export function loadRigs(manifest: Manifest, pack: Pack): Promise<Rig[]> {
  const load = async ({ mesh, ...rig }: Manifest["rigs"][number]): Promise<Rig> => {
    if (!mesh) {
      return rig;
    }
    const sheet = await pack.sheet(mesh);
    const shades = sheet.column("shades");
    const brightest = shades.reduce((a, b) => Math.max(a, b), 0);
    const skin = {
      positions: sheet.column("positions"),
      shades: shades.map((shade) => (brightest > 0 ? (shade / brightest) ** 2 : 1)),
      bones: sheet.column("bones"),
      weights: sheet.column("weights"),
      indices: sheet.column("indices"),
      joints: sheet.column("joints"),
      inverseBinds: sheet.column("inverseBinds"),
    };
    return { ...rig, skin };
  };
  return Promise.all(manifest.rigs.map(load));
}

// A slot's name comes twice if it held two kinds of character, so later ones are numbered.
export function characterNames(run: Run): string[] {
  return run.characters.map((name, index) => {
    const earlier = run.characters.slice(0, index).filter((each) => each === name).length;
    return earlier > 0 ? `${name} (${earlier + 1})` : name;
  });
}

function peerOf(run: Run, character: number, name: string | null): number {
  const named = run.peers.findIndex((peer) => peer.name === name);
  if (named >= 0) {
    return named;
  }
  const tracks = run.tracks.filter((track) => track.character === character);
  const shown = tracks.find((track) => track.owned) ?? tracks.find((track) => track.peer > 0);
  return shown?.peer ?? 0;
}

export async function loadOutlook(
  run: Run,
  selection: Selection,
  rigs: Rig[],
  pack: Pack,
): Promise<Outlook> {
  const onServer = (character: number) =>
    run.tracks.find((track) => track.peer === 0 && track.character === character);

  const loadActor = async (track: Track): Promise<Actor> => {
    const stepper = track.owned ? track : onServer(track.character);
    const places = [track.frames, track.poses, track.plants, stepper?.attacks];
    const [frames, poses, plants, attacks] = await Promise.all(
      places.map((place) => pack.sheet(place)),
    );
    const rig = track.rig === null ? null : rigs[track.rig];
    return { track, plants, attacks, motion: new Motion(frames, poses, rig, run.origin) };
  };

  const loadRewound = async ({ character, frames, poses }: Rewinds): Promise<Rewound> => {
    const track = onServer(character);
    const present = track && (await loadActor(track)).motion;
    const sheets = [await pack.sheet(frames), await pack.sheet(poses)] as const;
    return { character, motion: new Motion(...sheets, present?.rig ?? null, run.origin), present };
  };

  const loadPlatform = async ({ path }: Platform) =>
    new Motion(await pack.sheet(path), await pack.sheet(null), null, run.origin);

  const character = Math.max(characterNames(run).indexOf(selection.character), 0);
  const peer = peerOf(run, character, selection.peer);
  const tracks = run.tracks.filter((each) => each.character === character);
  const [track, serverTrack] = [tracks.find((each) => each.peer === peer), onServer(character)];
  const cast = await Promise.all(run.tracks.filter((each) => each.peer === peer).map(loadActor));

  // The server has a link to every client, so the owner's is shown.
  const link = run.peers[peer > 0 ? peer : peerOf(run, character, null)];
  return {
    run,
    peer,
    character,
    cast,
    subject: cast.find((actor) => actor.track === track),
    ghost: peer > 0 && serverTrack ? await loadActor(serverTrack) : undefined,
    track,
    serverTrack,
    rewinds: await Promise.all(tracks.flatMap((each) => each.rewinds).map(loadRewound)),
    platforms: await Promise.all(run.platforms.map(loadPlatform)),
    ticks: await pack.sheet(peer > 0 ? track?.ticks : null),
    serverTicks: await pack.sheet(serverTrack?.ticks),
    events: await pack.sheet((track?.owned ? track : serverTrack)?.events),
    corrections: await pack.sheet(track?.corrections),
    waits: await pack.sheet(serverTrack?.waits),
    down: await pack.sheet(link.down),
    up: await pack.sheet(link.up),
  };
}
