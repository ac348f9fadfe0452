//! What playing alone and playing a match have in common: the mouse, and the picture's settings.

use cub3d_engine::view::Viewport;
use cub3d_game::GameKind;
use cub3d_input::{Controls, Wheel};

use crate::screen::{Effect, Interaction, ScreenContext, WindowSize};
use crate::settings::Setting;

/// Passes input on to the controls. The wheel sets the mouse's sensitivity, unless it is bound.
pub(super) fn interact(
    interaction: Interaction,
    controls: &mut Controls,
    wheel: &mut Wheel,
    context: &ScreenContext,
) -> Vec<Effect> {
    match interaction {
        // Key repeats count as presses, so that a key that was held through a menu works again.
        Interaction::Press(press) => controls.press(press.control),
        Interaction::Release(control) => controls.release(control),
        Interaction::Motion { delta, is_doubled } => {
            controls.move_mouse(delta, is_doubled, context.settings.gain());
        }
        Interaction::Scroll(scroll) if context.keymap(context.scope).bindings.has_wheel() => {
            controls.turn_wheel(wheel.notches(scroll));
        }
        Interaction::Scroll(scroll) => {
            return change_sensitivity(wheel.deliberate_notches(scroll, context.now), context);
        }
        Interaction::CursorMoved | Interaction::Text(_) => {}
    }
    Vec::new()
}

fn change_sensitivity(notches: i32, context: &ScreenContext) -> Vec<Effect> {
    let has_mouse_look =
        context.scope.game == GameKind::Shooter && context.scope.features.mouse_look;
    if notches == 0 || !has_mouse_look {
        return Vec::new();
    }
    let change = Setting::Sensitivity.step(&context.settings, notches);
    let mut after = context.settings.clone();
    change(&mut after);
    let news = format!("Mouse sensitivity {}", Setting::Sensitivity.value(&after));
    vec![Effect::ChangeSettings(change), Effect::Say(news)]
}

/// The first player's view, with the mouse movement that no tick has consumed yet.
pub(super) fn viewport(
    window_size: WindowSize,
    controls: &Controls,
    context: &ScreenContext,
) -> Viewport {
    // A tutorial-style camera plane overrides the stored field of view.
    let fov = (context.settings.fov).filter(|_| context.options.plane.is_none());
    Viewport {
        scale: window_size.render_scale,
        scale_factor: window_size.scale_factor,
        unconsumed_turn: controls.look.x,
        unconsumed_pitch: controls.look.y,
        comfort: context.settings.comfort,
        plane: context.options.plane,
        ..Viewport::still(window_size.size, fov)
    }
}
