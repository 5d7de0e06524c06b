// Sliders for the few values that matter most.
import type { Character, Part } from "flounce";

import { byId, make } from "./dom.js";
import type { RigJson } from "./figure.js";

type Field = readonly [
  label: string,
  path: string,
  most: number,
  format: (value: number) => string,
];

const plain = (value: number): string => value.toFixed(value < 10 ? 2 : 0);
const millimetres = (value: number): string => `${(1000 * value).toFixed(0)} mm`;

const fields: Record<"strand" | "cloth", readonly Field[]> = {
  strand: [
    ["Stiffness", "stiffness", 4, plain],
    ["Drag", "drag", 1, plain],
    ["Gravity", "gravityScale", 2, plain],
    ["Radius", "radius", 0.1, millimetres],
  ],
  cloth: [
    ["Stiffness", "poseStiffness", 300, plain],
    ["Damping", "damping", 1, plain],
    ["Gravity", "gravityScale", 2, plain],
    ["Thickness", "thickness", 0.05, millimetres],
  ],
};

interface Group {
  readonly name: string;
  readonly kind: keyof typeof fields;
  readonly members: { part: Part; json: Record<string, unknown> }[];
}

/** A VRM has a strand for each chain, so SkirtA, SkirtB and Skirt_12 go together. */
function groupsOf(rig: RigJson, character: Character): Group[] {
  const groups = new Map<string, Group>();
  for (const [kind, parts = []] of [
    ["strand", rig.strands],
    ["cloth", rig.cloths],
  ] as const) {
    for (const json of parts) {
      const own = String(json.name);
      const name = own.replace(/([\s_.-]*\d+|[\s_.-][LR]|(?<=[a-z])[A-Z])+$/, "") || own;
      const group = groups.get(kind + name) ?? { name, kind, members: [] };
      group.members.push({ part: character.blueprint.findPart(kind, own), json });
      groups.set(kind + name, group);
    }
  }
  return [...groups.values()];
}

/** It shows the group's mean, and keeps the proportions between members and along each. */
function sliderFor(
  { members }: Group,
  [label, path, most, format]: Field,
  character: Character,
  changed: () => void,
): HTMLElement {
  const starts = members.map(({ part }) => [character.parameter(part, path)].flat() as number[]);
  const mean = starts.flat().reduce((sum, value, _, all) => sum + value / all.length, 0);
  const limit =
    character.parameters(members[0].part).find((each) => each.path === path)?.max ?? most;
  const reading = make("span", { ariaHidden: "true" }, format(mean));
  const max = Math.min(Math.max(most, 2 * mean), limit);
  const slider = make("input", {
    type: "range",
    min: "0",
    max: String(max),
    step: String(max / 100),
  });
  Object.assign(slider, { valueAsNumber: mean, ariaValueText: format(mean) });
  slider.oninput = () => {
    const wanted = slider.valueAsNumber;
    reading.textContent = slider.ariaValueText = format(wanted);
    members.forEach(({ part, json }, member) => {
      const values = starts[member].map((start) =>
        Number(Math.min(mean > 0 ? (start * wanted) / mean : wanted, limit).toPrecision(4)),
      );
      character.setParameter(part, path, (json[path] = values.length > 1 ? values : values[0]));
    });
    changed();
  };
  return make("label", {}, label, slider, reading);
}

/** The sliders change both the running character and the rig's JSON. */
export function showTuning(rig: RigJson, character: Character, changed: () => void): void {
  const groups = groupsOf(rig, character);
  const choice = byId("part", HTMLSelectElement);
  const showSliders = (): void => {
    const group = groups.at(choice.selectedIndex);
    const sliders =
      group && fields[group.kind].map((field) => sliderFor(group, field, character, changed));
    byId("sliders", HTMLElement).replaceChildren(...(sliders ?? []));
  };
  byId("tuning", HTMLElement).hidden = groups.length === 0;
  choice.replaceChildren(...groups.map(({ name }) => new Option(name)));
  choice.onchange = showSliders;
  showSliders();
}
