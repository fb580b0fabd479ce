//! Where the keyboard's focus goes in the window. On the site, `mirror.js` follows the same rules.
//!
//! A list is one stop for Tab, and the arrow keys move within it. When the control with the focus goes, the one
//! in its place takes over if the screen is the same, and otherwise the headline does.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::{Context, EventFilter, FocusDirection, Id, Key, Modifiers, Rect, Ui};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub id: Id,
    pub rect: Rect,
    pub is_selected: bool,
}

/// The controls of one list, as they are drawn.
pub(crate) struct List {
    pub(super) id: Id,
    /// The one that Tab stops at.
    pub(super) stop: Option<Id>,
    pub(super) members: Vec<Member>,
}

/// Makes one list of the controls that `add` puts in it.
pub(crate) fn list<T>(
    ui: &mut Ui,
    name: impl Hash + Debug,
    add: impl FnOnce(&mut Ui, &mut List) -> T,
) -> T {
    let id = ui.scope_id().with(Id::unique(name));
    let mut list = List { id, stop: ui.data(|data| data.get_temp(id)), members: Vec::new() };
    let added = add(ui, &mut list);
    let focused = ui.memory(|memory| memory.focused());
    let with_id = |id: Option<Id>| list.members.iter().position(|member| Some(member.id) == id);
    let stop = match with_id(focused) {
        Some(at) => Some(list.move_focus(ui, at)),
        None => list.members.iter().position(|member| member.is_selected).or(with_id(list.stop)),
    };
    if let Some(member) = list.members.get(stop.unwrap_or(0)) {
        ui.data_mut(|data| data.insert_temp(id, member.id));
    }
    added
}

impl List {
    /// Moves the focus from the member `at` by the arrow keys, and gives where it is then.
    fn move_focus(&self, ui: &Ui, at: usize) -> usize {
        let filter = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(self.members[at].id, filter));
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.members.len();
        let next = if is_pressed(Key::ArrowRight) || is_pressed(Key::ArrowDown) {
            (at + 1) % count
        } else if is_pressed(Key::ArrowLeft) || is_pressed(Key::ArrowUp) {
            (at + count - 1) % count
        } else {
            return at;
        };
        ui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.request_focus(self.members[next].id);
        });
        ui.scroll_to_rect(self.members[next].rect, None);
        ui.ctx().request_repaint();
        next
    }
}

#[derive(Clone, Default)]
struct Frame {
    /// The controls that can be used.
    controls: Vec<Member>,
    /// The one that had the focus at the end of the last frame.
    focused: Option<Member>,
    headline: String,
}

fn with_frame<T>(context: &Context, work: impl FnOnce(&mut Frame) -> T) -> T {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("focus"))))
}

pub(super) fn begin_frame(context: &Context) {
    with_frame(context, |frame| frame.controls.clear());
}

pub(super) fn note(context: &Context, control: Member) {
    with_frame(context, |frame| frame.controls.push(control));
}

pub(super) fn end_frame(context: &Context, headline: &str) {
    let focused = context.memory(|memory| memory.focused());
    let heir = with_frame(context, |frame| {
        let with_id = |id| frame.controls.iter().copied().find(|control| Some(control.id) == id);
        let gone = frame.focused.filter(|old| with_id(Some(old.id)).is_none());
        let in_its_place = |old: Member| {
            let is_there = |new: &&Member| new.rect.contains(old.rect.center());
            frame.controls.iter().rfind(is_there).filter(|_| frame.headline == headline)
        };
        let heir = gone.map(|old| in_its_place(old).map_or(super::headline_id(), |new| new.id));
        frame.focused = with_id(focused);
        headline.clone_into(&mut frame.headline);
        heir
    });
    if let Some(heir) = heir {
        context.memory_mut(|memory| memory.request_focus(heir));
        context.request_repaint();
    }
}
