import js from "@eslint/js";
import { defineConfig } from "eslint/config";

export default defineConfig({ ignores: ["dist"] }, js.configs.recommended, {
  // tsc knows which globals each file has.
  rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" },
});
