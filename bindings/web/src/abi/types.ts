// C's types as wasm32 lays them out, and how each is read and written.
import type { Heap } from "./heap.js";

export interface Type<Output, Input = Output> {
  readonly size: number;
  readonly alignment: number;
  read(heap: Heap, at: number): Output;
  /** Over zeros. */
  write(heap: Heap, at: number, value: Input): void;
}

export type OutputOf<T> = T extends Type<infer Output, never> ? Output : never;
export type InputOf<T> = T extends Type<unknown, infer Input> ? Input : never;

export const u32: Type<number> = {
  size: 4,
  alignment: 4,
  read: ({ view }, at) => view.getUint32(at, true),
  write: ({ view }, at, value) => view.setUint32(at, value, true),
};

export const f32: Type<number> = {
  size: 4,
  alignment: 4,
  read: ({ view }, at) => view.getFloat32(at, true),
  write: ({ view }, at, value) => view.setFloat32(at, value, true),
};

export const f64: Type<number> = {
  size: 8,
  alignment: 8,
  read: ({ view }, at) => view.getFloat64(at, true),
  write: ({ view }, at, value) => view.setFloat64(at, value, true),
};

/** A type that is stored as another. */
export function mapped<Stored, StoredInput, Output, Input = Output>(
  stored: Type<Stored, StoredInput>,
  from: (value: Stored, heap: Heap) => Output,
  to: (value: Input, heap: Heap) => StoredInput,
): Type<Output, Input> {
  return {
    size: stored.size,
    alignment: stored.alignment,
    read: (heap, at) => from(stored.read(heap, at), heap),
    write(heap, at, value) {
      stored.write(heap, at, to(value, heap));
    },
  };
}

export const i32 = mapped(
  u32,
  (bits) => bits | 0,
  (value: number) => value,
);

export const u64 = mapped(
  { ...row<[number, number]>(u32, 2), alignment: 8 },
  ([low, high]) => low + high * 2 ** 32,
  (value: number) => [value, value / 2 ** 32],
);

/** A C bool too, where it has four zeroed bytes to itself. */
export const flag = mapped(u32, Boolean, (value: boolean) => Number(value));

const noIndex = 0xffffffff;

export const optionalIndex = mapped(
  u32,
  (value) => (value === noIndex ? null : value),
  (value: number | null) => value ?? noIndex,
);

export const text = mapped(
  u32,
  (pointer, heap) => heap.textAt(pointer),
  (value: string, heap) => heap.copyText(value),
);

/** The constants 0, 1, 2 and so on, by name. */
export function enumeration<const Name extends string>(
  ...names: Name[]
): Type<Name> & { numberOf(name: Name): number } {
  const numberOf = (name: Name): number => {
    if (!names.includes(name)) throw new TypeError(`"${name}" is none of ${names.join(", ")}`);
    return names.indexOf(name);
  };
  return { ...mapped(i32, (number) => names[number], numberOf), numberOf };
}

/** A fixed number of items, such as a vector's. */
export function row<Row extends unknown[], Input = Row[number]>(
  item: Type<Row[number], Input>,
  length: Row["length"],
): Type<Row, ArrayLike<Input>> {
  return {
    size: item.size * length,
    alignment: item.alignment,
    read: (heap, at) => readItems(heap, item, at, length) as Row,
    write(heap, at, value) {
      if (value.length !== length) {
        throw new TypeError(`expected an array of ${String(length)} numbers`);
      }
      for (let i = 0; i < length; ++i) item.write(heap, at + i * item.size, value[i]);
    },
  };
}

export function readItems<Item>(
  heap: Heap,
  item: Type<Item, never>,
  first: number,
  length: number,
): Item[] {
  return Array.from({ length }, (_, i) => item.read(heap, first + i * item.size));
}

/** Makes a temporary array. */
export function writeItems<Item>(
  heap: Heap,
  item: Type<unknown, Item>,
  values: readonly Item[],
): number {
  const first = heap.zeros(item.size * values.length);
  values.forEach((value, i) => {
    item.write(heap, first + i * item.size, value);
  });
  return first;
}

/** Null is read as undefined. */
export function pointerTo<Output, Input>(
  item: Type<Output, Input>,
): Type<Output | undefined, Input> {
  return mapped(
    u32,
    (pointer, heap) => (pointer === 0 ? undefined : item.read(heap, pointer)),
    (value: Input, heap) => writeItems(heap, item, [value]),
  );
}

const pointerAndCount = row<[number, number]>(u32, 2);

/** Two fields: a pointer, and the count that follows it. */
export function listOf<Output, Input>(item: Type<Output, Input>): Type<Output[], readonly Input[]> {
  return mapped(
    pointerAndCount,
    ([first, count], heap) => readItems(heap, item, first, count),
    (values: readonly Input[], heap) => [writeItems(heap, item, values), values.length],
  );
}

export interface ArrayKind<Numbers> {
  new (numbers: ArrayLike<number>): Numbers;
  new (buffer: ArrayBuffer, offset: number, length: number): Numbers;
}

/** A copy, which outlasts the module's memory. */
export function readNumbers<Numbers extends ArrayLike<number>>(
  heap: Heap,
  kind: ArrayKind<Numbers>,
  first: number,
  length: number,
): Numbers {
  return new kind(new kind(heap.bytes.buffer, first, length));
}

/** Likewise, for items of `width` numbers each, in one flat array. */
export function numbersOf<Numbers extends ArrayLike<number> & ArrayBufferView>(
  kind: ArrayKind<Numbers>,
  width: number,
): Type<Numbers, ArrayLike<number>> {
  return mapped(
    pointerAndCount,
    ([first, count], heap) => readNumbers(heap, kind, first, count * width),
    (values: ArrayLike<number>, heap) => {
      if (values.length % width !== 0) {
        throw new TypeError(`expected ${String(width)} numbers for each item`);
      }
      return [heap.copy(values instanceof kind ? values : new kind(values)), values.length / width];
    },
  );
}

type Fields = Record<string, Type<unknown, never>>;

export interface Struct<F extends Fields>
  extends Type<
    { [Name in keyof F]: OutputOf<F[Name]> },
    { readonly [Name in keyof F]?: InputOf<F[Name]> | undefined }
  > {
  /** As the C API names it. */
  readonly name: string;
  readonly offsets: Readonly<Record<string, number>>;
}

const roundUp = (size: number, alignment: number): number =>
  Math.ceil(size / alignment) * alignment;

/** A field that is not given stays zero. `start` leaves room before the first. */
export function struct<F extends Fields>(name: string, fields: F, start = 0): Struct<F> {
  let end = start;
  const members = Object.entries(fields).map(([key, type]) => {
    const offset = roundUp(end, type.alignment);
    end = offset + type.size;
    return { key, type, offset };
  });
  const alignment = Math.max(...members.map(({ type }) => type.alignment));
  return {
    name,
    offsets: Object.fromEntries(members.map(({ key, offset }) => [key, offset])),
    size: roundUp(end, alignment),
    alignment,
    read: (heap, at) =>
      Object.fromEntries(
        members.map(({ key, type, offset }) => [key, type.read(heap, at + offset)]),
      ) as OutputOf<Struct<F>>,
    write(heap, at, value) {
      for (const { key, type, offset } of members) {
        if (value[key] !== undefined) type.write(heap, at + offset, value[key] as never);
      }
    },
  };
}

/** A struct that begins with its own size. */
export function sized<F extends Fields>(
  name: string,
  fields: F,
): Struct<F> & { readonly isSized: true } {
  const rest = struct(name, fields, u32.size);
  return {
    ...rest,
    isSized: true,
    write(heap, at, value) {
      u32.write(heap, at, rest.size);
      rest.write(heap, at, value);
    },
  };
}
