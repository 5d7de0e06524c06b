export default {
  base: "./", // The folder works wherever it is put.
  build: {
    outDir: "../../../build/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    license: { fileName: "NOTICES-javascript.md" },
  },
  preview: { host: "127.0.0.1" },
};
