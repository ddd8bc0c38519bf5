//! The colours. Output that goes to no terminal is stripped of them.

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const TITLE: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const TYPE: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WASTE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
