//! Fitting each ramp to its zone's cells.

use glam::IVec2;

use super::rows::FloorPlan;
use super::zone_legend::{ZoneDefinition, ZoneLegend};
use super::zone_rows::ZonePlan;
use crate::finding::Code;
use crate::report::Findings;
use crate::zones::Ramp;

/// The ramp of each zone of the legend. One that is too steep is reported, and left level.
pub(super) fn fit(
    legend: &ZoneLegend<'_>,
    plan: &FloorPlan,
    zone_plan: &mut ZonePlan,
    findings: &mut Findings,
) -> Vec<Option<Ramp>> {
    let definitions = &legend.definitions;
    let mut bounds: Vec<Option<[IVec2; 2]>> = vec![None; 1 + definitions.len()];
    if let Some(cells) = &zone_plan.cells
        && definitions.iter().any(|zone| zone.ramp.is_some())
    {
        for (cell, id) in cells.iter().filter(|&(cell, _)| plan.cells[cell].is_open()) {
            let [min, max] = bounds[usize::from(id.0)].get_or_insert([cell; 2]);
            (*min, *max) = (cell.min(*min), cell.max(*max));
        }
    }
    // Lost cells would make a ramp seem steeper than it was meant to be.
    let is_excused = zone_plan.is_repaired;
    let fitted = |(definition, bounds): (&ZoneDefinition<'_>, &Option<[IVec2; 2]>)| {
        let (value, [min, max]) = definition.ramp.zip(*bounds)?;
        let is_backwards = value.heading.min_element() < 0;
        let ramp = Ramp {
            heading: value.heading,
            start: if is_backwards { max + 1 } else { min },
            length: (max + 1 - min).dot(value.heading.abs()).into(),
            rise: value.to - definition.heights.0,
        };
        let (rise, length) = (ramp.rise.abs(), ramp.length);
        if rise <= length {
            return Some(ramp);
        }
        zone_plan.is_repaired = true;
        if !is_excused {
            findings.add(Code::Ramp, || {
                let message =
                    format!("this ramp is too steep: it is {length} long, and {rise} high");
                let hint = format!(
                    "a ramp rises at most 1 in a cell; make it {} long",
                    rise.ceil()
                );
                value.entry.note(message, hint)
            });
        }
        None
    };
    definitions.iter().zip(&bounds[1..]).map(fitted).collect()
}
