// The colours that canvases share with theme.css.

export const palette = {
  panel: "#151a22",
  lane: "#1b222c",
  line: "#2a3340",
  text: "#e4e9f0",
  muted: "#8e9bad",
  server: "#4cc2ff",
  client: "#ff9d42",
  root: "#b79cff",
  hitbox: "#0b2be0",
  attack: "#ff1f3d",
  rewound: "#e01fff",
  good: "#35c98b",
  warning: "#f5c542",
  bad: "#ff5c69",
};

// For characters, by slot. None is near the blue of the server's ghost.
const PLAYER_COLOURS = ["#ff9d42", "#a98bf5", "#e5d05e", "#f27ba5", "#8fc965", "#d9a58a"];

export function playerColour(slot: number): string {
  return PLAYER_COLOURS[slot % PLAYER_COLOURS.length];
}

// Centimetres of slide at which a footprint has each colour. Half a centimetre cannot be seen.
export const SLIDE_SCALE = [
  { cm: 0.5, colour: "#12b876" },
  { cm: 2, colour: "#f5b400" },
  { cm: 5, colour: "#f5303f" },
];
