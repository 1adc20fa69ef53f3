// The widget, as anywidget loads it.
import type { RenderProps } from "@anywidget/types";
import { mount, type Traits } from "./mount";
import { Boards } from "./panel/boards";
import { components } from "./panel/components";

const all = { ...components, boards: Boards };

export default { render: (props: RenderProps<Traits>) => mount(props, all) };
