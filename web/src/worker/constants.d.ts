// bundle.js fills these in.

/** A digest of everything in the build. */
declare const BUILD: string;
/** All of it but the page and the worker. */
declare const FILES: string[];
