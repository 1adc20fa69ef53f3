// What the build turns JSX into. Plain calls of `h` make a smaller script than the automatic runtime does.
export { Fragment as jsxFragment, h as jsxElement } from "preact";
