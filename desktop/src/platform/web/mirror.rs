//! The window's accessibility tree as real HTML, since a canvas is blank to a screen reader.
//!
//! After each frame, the page gets a list of what is on show. `mirror.js` lays an unseen element over
//! each part, and sends back what the keyboard or a screen reader does with it.

use std::collections::HashMap;

use eframe::egui::accesskit::{
    Action, ActionData, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate,
};
use eframe::egui::{Context, Event, FullOutput, Key, Modifiers, Plugin, RawInput};
use serde::{Deserialize, Serialize};
use wasm_bindgen::closure::Closure;

use super::page;

#[derive(Serialize)]
struct Part {
    /// A node's id is too large for a number in JavaScript.
    id: String,
    role: &'static str,
    name: String,
    /// Left, top, width and height, in the page's pixels.
    place: [f64; 4],
    is_disabled: bool,
    is_on: Option<bool>,
    /// The list that it is in, which is one stop for Tab.
    list: Option<String>,
    /// `main` for a screen's main action, and `column` or `column with arrows` on the board.
    kind: Option<String>,
    /// A slider's least, present and greatest value.
    range: Option<[f64; 3]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Click(String),
    Reveal(String),
    Slide(String, f64),
    Key { name: String, command: bool, shift: bool },
    Copy,
    Paste(String),
}

#[derive(Default)]
pub(crate) struct Mirror {
    /// What the page has, so that it is told only of a change.
    sent: String,
}

impl Plugin for Mirror {
    fn debug_name(&self) -> &'static str {
        "mirror"
    }

    fn setup(&mut self, context: &Context) {
        context.enable_accesskit();
        let context = context.clone();
        let wake = Closure::<dyn Fn()>::new(move || context.request_repaint());
        page::on_request(wake.into_js_value());
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let requests: Vec<Request> =
            serde_json::from_str(&page::take_requests()).unwrap_or_default();
        input.events.extend(requests.into_iter().filter_map(events_for).flatten());
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let update = output.platform_output.accesskit_update.take();
        let Some(TreeUpdate { nodes, tree: Some(tree), .. }) = update else { return };
        let nodes = HashMap::from_iter(nodes);
        let all = in_order(tree.root, &nodes);
        // What lies behind a sheet cannot be used.
        let front = all.iter().rfind(|(_, node)| node.role() == Role::Dialog);
        let shown = front.map_or_else(|| all.clone(), |&(id, _)| in_order(id, &nodes));
        let zoom = f64::from(context.zoom_factor());
        let parts =
            Vec::from_iter(shown.into_iter().filter_map(|(id, node)| part(id, node, &nodes, zoom)));
        let json = serde_json::to_string(&(front.is_some(), parts)).unwrap_or_default();
        if json != self.sent {
            page::mirror(&json);
            self.sent = json;
        }
    }
}

/// The node `id` and all that it holds, in the order in which they were drawn.
fn in_order(id: NodeId, nodes: &HashMap<NodeId, Node>) -> Vec<(NodeId, &Node)> {
    let Some(node) = nodes.get(&id) else { return Vec::new() };
    let within = node.children().iter().flat_map(|&child| in_order(child, nodes));
    [(id, node)].into_iter().chain(within).collect()
}

fn part(id: NodeId, node: &Node, nodes: &HashMap<NodeId, Node>, zoom: f64) -> Option<Part> {
    let role = match node.role() {
        Role::Button => "button",
        Role::Slider => "slider",
        Role::Heading => "heading",
        Role::Image | Role::ProgressIndicator => "img",
        Role::Label => "paragraph",
        _ => return None,
    };
    let from_label = || nodes.get(node.labelled_by().first()?)?.value();
    let bounds = node.bounds()?;
    let range =
        || Some([node.min_numeric_value()?, node.numeric_value()?, node.max_numeric_value()?]);
    Some(Part {
        id: id.0.to_string(),
        role,
        name: node.label().or_else(from_label).or(node.value())?.to_owned(),
        place: [bounds.x0, bounds.y0, bounds.width(), bounds.height()]
            .map(|points| (points * zoom).round()),
        is_disabled: node.is_disabled(),
        is_on: node.toggled().map(|toggled| toggled == Toggled::True),
        list: node.class_name().map(str::to_owned),
        kind: node.author_id().map(str::to_owned),
        range: range(),
    })
}

fn events_for(request: Request) -> Option<Vec<Event>> {
    let (action, id, data) = match request {
        Request::Click(id) => (Action::Click, id, None),
        Request::Reveal(id) => (Action::ScrollIntoView, id, None),
        Request::Slide(id, value) => (Action::SetValue, id, Some(ActionData::NumericValue(value))),
        Request::Copy => return Some(vec![Event::Copy]),
        Request::Paste(text) => return Some(vec![Event::Paste(text)]),
        Request::Key { name, command, shift } => {
            let key = Key::from_name(&name)?;
            let modifiers = Modifiers { command, ctrl: command, shift, ..Modifiers::NONE };
            let event =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            return Some(vec![event(true), event(false)]);
        }
    };
    let target_node = NodeId(id.parse().ok()?);
    let request = ActionRequest { action, target_tree: TreeId::ROOT, target_node, data };
    Some(vec![Event::AccessKitActionRequest(request)])
}
