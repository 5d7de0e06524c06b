// Stands in for a poor tracker: it sends a pose and a face by VMC, with noise, lost packets,
// dropouts and broken packets. It reads {port, root, bones, face, noise, flood} as JSON on standard
// input, and sends to that port on loopback until it is ended. Each bone is {axis, degrees,
// position}, in Unity's axes.
import { createSocket } from "node:dgram";
import { createInterface } from "node:readline";
import { toBuffer } from "osc-min";

const FRAME_MS = 1000 / 30;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function encode(packet) {
  const view = toBuffer(packet);
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

const bundle = (elements) => encode({ oscType: "bundle", timetag: [0, 1], elements });
const message = (name, ...args) => ({ address: `/VMC/Ext/${name}`, args });

/** Each axis is off by up to `noise` degrees. */
function boneMessage(name, { axis, degrees, position }, noise) {
  const half = (degrees * Math.PI) / 360;
  const wobble = () => ((2 * random() - 1) * noise * Math.PI) / 360;
  const rotation = [...axis.map((each) => each * Math.sin(half) + wobble()), Math.cos(half)];
  return message("Bone/Pos", name, ...position, ...rotation);
}

function goodPackets({ root, bones, face, noise }, frame) {
  const body = Object.entries(bones).map(([name, bone]) => boneMessage(name, bone, noise));
  const blends = Object.entries(face).map(([name, value]) => message("Blend/Val", name, value));
  return [
    encode(message("Root/Pos", "root", ...root, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0)),
    bundle(body.slice(0, 6)),
    ...body.slice(6).map(encode),
    bundle([...blends, message("Blend/Apply")]),
    encode(message("OK", { type: "integer", value: 1 })),
    encode(message("T", frame / 30)),
  ];
}

function brokenPackets() {
  const arm = (...numbers) => encode(message("Bone/Pos", "LeftUpperArm", ...numbers));
  const whole = arm(0, 0, 0, 1, 0, 0, 0);
  return [
    whole.subarray(0, Math.floor(random() * whole.length)),
    Buffer.from(Array.from({ length: 64 }, () => 256 * random())),
    Buffer.concat([bundle([]), Buffer.from([127, 255, 255, 252])]),
    arm(0, 0, 0, NaN, 0, 0, 1),
    arm(0, 0, 0, 0, 0, 0, 0),
    arm(1, 2),
    encode(message("Blend/Val", "A", "wide")),
  ];
}

function perform(plan) {
  const socket = createSocket("udp4");
  const send = (packet) => socket.send(packet, plan.port, "127.0.0.1");
  let frame = 0;
  setInterval(() => {
    const isDropout = ++frame % 60 >= 20 && frame % 60 < 35;
    const arrives = () => !isDropout && (frame < 3 || random() > 0.1);
    goodPackets(plan, frame).filter(arrives).forEach(send);
    for (let round = 0; round <= (plan.flood ?? 0); ++round) {
      brokenPackets().forEach(send);
    }
  }, FRAME_MS);
}

console.log("ready");
createInterface({ input: process.stdin }).once("line", (line) => perform(JSON.parse(line)));
