import { prop, propHandle } from "./abi/character_structs.js";
import type { Prop, PropHandle } from "./abi/character_structs.js";
import { Handle, own } from "./abi/handle.js";
import { ref } from "./abi/library.js";
import { worldTransform } from "./abi/values.js";
import type { Place } from "./abi/values.js";
import { currentLibrary } from "./load.js";

/** Props that come, go, move and change while characters run. See `Character.setProps`. */
export class PropSet extends Handle {
  static async create(): Promise<PropSet> {
    return new PropSet(own(await currentLibrary(), "prop_set", "prop_set_create"));
  }

  add(shape: Prop, place: Place = {}): PropHandle {
    const given = [ref(prop, shape), ref(worldTransform, place)];
    return this.library.get(propHandle, "prop_set_add", this.self, ...given);
  }

  /** It sweeps there in the next update. */
  move(handle: PropHandle, place: Place): void {
    this.library.call(
      "prop_set_move",
      this.self,
      ref(propHandle, handle),
      ref(worldTransform, place),
    );
  }

  /** It is there at once, and hits nothing on the way. */
  teleport(handle: PropHandle, place: Place): void {
    this.library.call(
      "prop_set_teleport",
      this.self,
      ref(propHandle, handle),
      ref(worldTransform, place),
    );
  }

  change(handle: PropHandle, shape: Prop): void {
    this.library.call("prop_set_change", this.self, ref(propHandle, handle), ref(prop, shape));
  }

  remove(handle: PropHandle): void {
    this.library.call("prop_set_remove", this.self, ref(propHandle, handle));
  }
}
