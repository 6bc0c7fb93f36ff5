// Rules are named one by one, so that the project needs no node_modules for a preset.
const errors = [
  "array-callback-return",
  "consistent-return",
  "eqeqeq",
  "no-async-promise-executor",
  "no-cond-assign",
  "no-const-assign",
  "no-constant-binary-expression",
  "no-constant-condition",
  "no-dupe-keys",
  "no-empty",
  "no-eval",
  "no-fallthrough",
  "no-redeclare",
  "no-self-assign",
  "no-shadow",
  "no-undef",
  "no-unreachable",
  "no-unsafe-optional-chaining",
  "no-unused-vars",
  "no-var",
  "prefer-const",
  "use-isnan",
  "valid-typeof",
];

export default [
  { rules: Object.fromEntries(errors.map((rule) => [rule, "error"])) },
  {
    files: ["packages/**/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!node:)", message: "A shim is installed as one file, with no dependencies." }] },
      ],
    },
  },
];
