//! The charts that were judged last, ready for the next play.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::club::protocol::ChartId;
use crate::taiko::chart::Chart;

const MAX_CHARTS: usize = 256;
const MAX_OBJECTS: usize = 500_000;

/// The latest used last.
#[derive(Default)]
pub struct RecentCharts(VecDeque<(ChartId, Arc<Chart>)>);

impl RecentCharts {
    pub fn get(&mut self, id: &ChartId) -> Option<Arc<Chart>> {
        let place = self.0.iter().rposition(|(known, _)| known == id)?;
        let (id, chart) = self.0.remove(place)?;
        self.0.push_back((id, chart.clone()));
        Some(chart)
    }

    pub fn add(&mut self, id: ChartId, chart: Arc<Chart>) {
        self.0.retain(|(known, _)| *known != id);
        self.0.push_back((id, chart));
        let size = |(_, chart): &(_, Arc<Chart>)| chart.objects.len() + chart.bar_lines.len();
        while self.0.len() > MAX_CHARTS || self.0.iter().map(size).sum::<usize>() > MAX_OBJECTS {
            self.0.pop_front();
        }
    }
}
