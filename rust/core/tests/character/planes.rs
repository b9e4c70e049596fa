use footwork_core::collide::{
    GroundLimits, Plane, PointPair, Pose, Shape, build_contacts, nearest_foothold, nearest_point,
};
use glam::{Quat, Vec3};

use crate::any_vector;

#[test]
fn the_nearest_point_is_allowed_and_no_allowed_point_is_nearer() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (inside, target) = (any_vector(&mut random), any_vector(&mut random) * 3.0);
        let planes: Vec<_> = (0..random.usize(1..8))
            .map(|_| {
                let normal = any_vector(&mut random).normalize();
                Plane::through(inside - normal * (0.01 + random.f32()), normal)
            })
            .collect();
        let found = nearest_point(&planes, target).expect("the planes leave room");
        assert!(planes.iter().all(|plane| plane.distance(found) > -1e-3), "{planes:?}");
        for _ in 0..50 {
            let rival = found + any_vector(&mut random) * 0.2;
            if planes.iter().all(|plane| plane.distance(rival) >= 0.0) {
                assert!(rival.distance(target) > found.distance(target) - 1e-3, "{planes:?}");
            }
        }
    }
}

#[test]
fn planes_that_leave_no_room_give_no_point() {
    let planes = [Plane::through(Vec3::X, Vec3::X), Plane::through(Vec3::ZERO, Vec3::NEG_X)];
    assert_eq!(nearest_point(&planes, Vec3::ONE), None);
}

#[test]
fn a_seam_is_hidden_by_its_wall_but_a_second_wall_is_not() {
    let (shape, pose) = (Shape::capsule(0.5, 2.0), Pose { position: Vec3::ZERO, rotation: Quat::IDENTITY });
    let touching = |surface: Vec3| PointPair { inside: surface.normalize() * 0.5, surface };
    let (wall, seam, corner) = (Vec3::X * 0.4, Vec3::new(0.4, 0.0, 0.15), Vec3::Z * 0.45);
    let contacts = build_contacts(&mut [seam, corner, wall].map(touching), shape, pose, true);
    assert_eq!(contacts.iter().map(|contact| contact.normal).collect::<Vec<_>>(), [Vec3::NEG_X, Vec3::NEG_Z]);
}

#[test]
fn a_foothold_rests_on_a_plane_and_is_behind_none() {
    let (mut random, limits) = (fastrand::Rng::with_seed(2), GroundLimits::new(0.3, 0.3, 0.8));
    let mut found = 0;
    for _ in 0..2000 {
        let target = any_vector(&mut random);
        let planes: Vec<_> = (0..random.usize(1..6))
            .map(|_| Plane::through(Vec3::NEG_Y * 0.1, (any_vector(&mut random) + Vec3::Y * 0.5).normalize()))
            .collect();
        let Some(foothold) = nearest_foothold(&planes, target, &limits) else { continue };
        found += 1;
        assert!(limits.is_walkable(foothold.normal), "{planes:?}");
        assert!(planes[foothold.support].distance(foothold.feet).abs() < 1e-3, "{planes:?}");
        assert!(planes.iter().all(|plane| plane.distance(foothold.feet) > -1e-3), "{planes:?}");
    }
    assert!(found > 1000, "only {found} footholds");
}

#[test]
fn a_gully_is_walked_along_but_one_steep_side_is_no_foothold() {
    let limits = GroundLimits::new(0.3, 0.3, 0.8);
    let sides = [1.0, -1.0].map(|side| Plane::through(Vec3::ZERO, Vec3::new(-0.2, 1.0, 2.0 * side).normalize()));
    let feet = nearest_foothold(&sides, Vec3::new(1.0, 0.0, 0.3), &limits).expect("the crease is gentle").feet;
    assert!(feet.abs_diff_eq(Vec3::new(1.0, 0.2, 0.0), 1e-4), "{feet}");
    assert!(nearest_foothold(&sides[..1], Vec3::X, &limits).is_none());
}
