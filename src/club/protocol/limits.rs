//! The sizes, counts and times that both sides keep to.

/// A member's or a room's name, in characters as a reader counts them. A longer one is cut.
pub const MAX_NAME_CHARS: usize = 32;
/// A title, an artist or a difficulty's name. A longer one is cut.
pub const MAX_TITLE_CHARS: usize = 120;
/// A message before the client is let in.
pub const MAX_HELLO_BYTES: usize = 4 << 10;
/// Any later message.
pub const MAX_MESSAGE_BYTES: usize = MAX_CHART_BYTES + MAX_REPLAY_BYTES + MAX_HELLO_BYTES;
/// A chart file.
pub const MAX_CHART_BYTES: usize = 4 << 20;
/// A chart's objects, roll ticks and swell presses in all.
pub const MAX_CHART_OBJECTS: usize = 200_000;
/// The difficulties that one pick offers. Together they keep to the two limits of a chart.
pub const MAX_DIFFICULTIES: usize = 16;
/// A replay file.
pub const MAX_REPLAY_BYTES: usize = 1 << 20;
/// A replay's frames once unpacked: about two hours of osu!stable's.
pub const MAX_UNPACKED_REPLAY_BYTES: usize = 8 << 20;
/// A song that is sent to a guest, packed.
pub const MAX_SONG_BYTES: u32 = 100 << 20;
/// A song is sent in parts of this size.
pub const SONG_PART_BYTES: u32 = 64 << 10;
/// The parts that one guest may have on their way.
pub const SONG_PARTS_AHEAD: u32 = 8;
/// Keys going down or up in one player's round.
pub const MAX_KEY_CHANGES: usize = 100_000;
/// Those in one message to the server.
pub const MAX_KEY_CHANGES_AT_ONCE: usize = 8192;
/// Players in a room.
pub const MAX_PLAYERS: usize = 8;
/// Watchers in a room.
pub const MAX_WATCHERS: usize = 32;
/// Guests who wait to be let into a room.
pub const MAX_KNOCKS: usize = 8;
/// The highest N of "best of N".
pub const MAX_BEST_OF: u8 = 15;
/// Rooms in a club.
pub const MAX_ROOMS: usize = 500;
/// Members of a club.
pub const MAX_MEMBERS: u32 = 10_000;
/// The entries of a board that are listed.
pub const MAX_BOARD_ENTRIES: usize = 1000;

/// From the press on Start to the song's beginning.
pub const COUNTDOWN_MS: f64 = 4000.0;
/// How long a room waits for someone whose connection has dropped.
pub const GRACE_MS: f64 = 15_000.0;
/// How long such a person keeps their place and their wins, unless the room is full.
pub const KEEP_PLACE_MS: f64 = 300_000.0;
/// How long after the chart's end a round waits for a player who has not finished.
pub const OVERTIME_MS: f64 = 30_000.0;
