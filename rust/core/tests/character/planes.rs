use footwork_core::collide::{Plane, PointPair, Pose, Shape, build_contacts, nearest_point};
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
