// An Emscripten library, for transcoder.cpp.
/* global addToLibrary, HEAPU8, shiftJisCodes */
addToLibrary({
  $shiftJisCodes: "new Map()",

  flounce_transcode__deps: ["$shiftJisCodes"],
  flounce_transcode__sig: "pppiip",
  flounce_transcode(text, size, from, to, output) {
    const decoderOf = (encoding) =>
      new TextDecoder(["utf-8", "utf-16le", "shift_jis"][encoding], { ignoreBOM: true });
    const decoded = decoderOf(from).decode(HEAPU8.subarray(text, text + size));
    if (to === 0) {
      return new TextEncoder().encodeInto(decoded, HEAPU8.subarray(output)).written;
    }
    // Browsers only decode Shift-JIS, so turn that round. The first code for a character wins.
    if (shiftJisCodes.size === 0) {
      const decoder = decoderOf(to);
      for (let code = 0; code < 0xfd00; code = code === 0xff ? 0x8140 : code + 1) {
        const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
        const letter = decoder.decode(new Uint8Array(bytes));
        const isRepeat = code >= 0xed00 && code < 0xef00; // Windows writes these as IBM does.
        if (!isRepeat && letter !== "\ufffd" && !shiftJisCodes.has(letter)) {
          shiftJisCodes.set(letter, bytes);
        }
      }
    }
    const bytes = [...decoded].flatMap((letter) => shiftJisCodes.get(letter) ?? [0x3f]);
    HEAPU8.set(bytes, output);
    return bytes.length;
  },
});
