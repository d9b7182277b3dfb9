#include "lab/mannequin/figure.hpp"

#include <limits>
#include <utility>

#include "math/two_bone.hpp"

namespace surefoot::mannequin {
namespace {

// The trunk's joints come first, then those of the left side, then those of the right.
enum Trunk : JointIndex { kRoot, kPelvis, kSpine, kChest, kNeck, kHead, kTrunkJoints };
enum Limb : JointIndex {
  kCollar,
  kShoulder,
  kElbow,
  kHand,
  kHip,
  kKnee,
  kAnkle,
  kToe,
  kLimbJoints
};
constexpr std::size_t kJointCount = std::size_t{kTrunkJoints} + 2 * std::size_t{kLimbJoints};

using Rotations = std::array<Quat, kJointCount>;

JointIndex joint_of(std::size_t side, Limb limb) {
  return static_cast<JointIndex>(std::size_t{kTrunkJoints} + side * kLimbJoints + limb);
}

// At rest every joint is unrotated, the arms hang, and the soles are on the floor.
constexpr float kThigh = 0.44F;
constexpr float kShin = 0.42F;
constexpr float kHipBelowPelvis = 0.05F;
constexpr float kPelvisHeight = kHipBelowPelvis + kThigh + kShin - kHeel.y;
constexpr float kToeJointHeight = 0.02F;
constexpr float kLowerSpine = 0.11F;
constexpr float kUpperSpine = 0.19F;
constexpr float kCollarHeight = 0.18F;
constexpr float kUpperArm = 0.31F;
constexpr float kForearm = 0.27F;

// The share of an arm's swing and spread that its collar bone follows.
constexpr float kCollarShare = 0.1F;
// Bent arms turn in, so that the hands swing before the body.
constexpr float kArmTurnInPerBend = 0.2F;

void add_limbs(std::size_t side, std::vector<SourceJoint>& joints) {
  const auto add = [&](const char* name, JointIndex parent, Vec3 offset) {
    offset.x *= kSides[side];
    joints.push_back({std::string(side == 0 ? "left_" : "right_") + name, parent, {offset}});
  };

  add("collar", kChest, {0.03F, kCollarHeight, 0});
  add("shoulder", joint_of(side, kCollar), {0.16F, 0, 0});
  add("elbow", joint_of(side, kShoulder), {0, -kUpperArm, 0});
  add("hand", joint_of(side, kElbow), {0, -kForearm, 0});
  joints.back().tip = Vec3{0, -0.16F, 0};

  add("hip", kPelvis, {kHipAside, -kHipBelowPelvis, 0});
  add("knee", joint_of(side, kHip), {0, -kThigh, 0});
  add("ankle", joint_of(side, kKnee), {0, -kShin, 0});
  add("toe", joint_of(side, kAnkle), kBall + kUp * kToeJointHeight);
  joints.back().tip = Vec3{0, 0, 0.07F};
}

Vec3 pelvis_over_root(const Posture& posture) {
  return kUp * kPelvisHeight + posture.pelvis_shift;
}

Vec3 hip_of(const Posture& posture, std::size_t side) {
  return posture.root + pelvis_over_root(posture) +
         to_rotation(posture.pelvis) * Vec3{kHipAside * kSides[side], -kHipBelowPelvis, 0};
}

void pose_trunk(const Posture& posture, Rotations& local) {
  const Quat pelvis = to_rotation(posture.pelvis);
  const Quat chest = to_rotation(posture.chest);

  // Each bend is shared between two joints.
  local[kPelvis] = pelvis;
  local[kSpine] = slerp({}, inverse(pelvis) * chest, 0.5F);
  local[kChest] = local[kSpine];
  local[kNeck] = slerp({}, inverse(chest) * to_rotation(posture.head), 0.5F);
  local[kHead] = local[kNeck];
}

void pose_arm(const Arm& arm, std::size_t side, Rotations& local) {
  const float sign = kSides[side];
  const Quat collar = to_rotation(
      {.yaw = -sign * arm.swing * kCollarShare, .roll = sign * arm.spread * kCollarShare});
  const Quat upper = to_rotation({.pitch = -arm.swing, .roll = sign * arm.spread}) *
                     to_rotation({.yaw = -sign * arm.bend * kArmTurnInPerBend});

  local[joint_of(side, kCollar)] = collar;
  local[joint_of(side, kShoulder)] = inverse(collar) * upper;
  local[joint_of(side, kElbow)] = to_rotation({.pitch = -arm.bend});
}

void pose_leg(const Posture& posture, std::size_t side, Rotations& local) {
  const Foot& foot = posture.feet[side];
  const Vec3 hip = hip_of(posture, side);

  // The knee points over the toes, held back a little by the hips.
  const Quat facing = to_rotation({.yaw = mix(foot.angles.yaw, posture.pelvis.yaw, 0.25F)});
  const TwoBones hanging{
      {facing, hip}, {facing, hip - kUp * kThigh}, {facing, hip - kUp * (kThigh + kShin)}};
  const TwoBones leg = reach_for(hanging, kLeft, foot.ankle);

  local[joint_of(side, kHip)] = inverse(to_rotation(posture.pelvis)) * leg.upper.rotation;
  local[joint_of(side, kKnee)] = inverse(leg.upper.rotation) * leg.middle.rotation;
  local[joint_of(side, kAnkle)] = inverse(leg.middle.rotation) * to_rotation(foot.angles);
  local[joint_of(side, kToe)] = to_rotation({.pitch = -foot.toe_flex});
}

Rotations rotations_of(const Posture& posture) {
  Rotations local;
  pose_trunk(posture, local);
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    pose_arm(posture.arms[side], side, local);
    pose_leg(posture, side, local);
  }
  return local;
}

void add_key(Track& track, float time, std::initializer_list<float> values) {
  track.times.push_back(time);
  track.values.insert(track.values.end(), values);
}

}  // namespace

Quat to_rotation(const Angles& angles) {
  return rotation_about(kUp, angles.yaw * kDegree) * rotation_about(kLeft, angles.pitch * kDegree) *
         rotation_about(kForward, angles.roll * kDegree);
}

std::vector<SourceJoint> make_joints() {
  std::vector<SourceJoint> joints{
      {"root", kNoJoint},
      {"pelvis", kRoot, {{0, kPelvisHeight, 0}}},
      {"spine", kPelvis, {{0, kLowerSpine, 0}}},
      {"chest", kSpine, {{0, kUpperSpine, 0}}},
      {"neck", kChest, {{0, 0.22F, 0}}},
      {"head", kNeck, {{0, 0.1F, 0}}},
  };
  joints.back().tip = Vec3{0, 0.19F, 0};

  add_limbs(0, joints);
  add_limbs(1, joints);
  return joints;
}

float headroom(const Posture& posture, float least_bend) {
  const float reach_squared =
      kThigh * kThigh + kShin * kShin + 2 * kThigh * kShin * cosine(least_bend * kDegree);

  float room = std::numeric_limits<float>::max();
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    const Vec3 leg = hip_of(posture, side) - posture.feet[side].ankle;
    const float across = leg.x * leg.x + leg.z * leg.z;
    room = std::min(room, std::sqrt(std::max(reach_squared - across, 0.0F)) - leg.y);
  }
  return room;
}

Arm arm_to(const Posture& posture, Vec3 place, float spread) {
  const Quat pelvis = to_rotation(posture.pelvis);
  const Quat chest = to_rotation(posture.chest);
  const Vec3 shoulder = posture.root + pelvis_over_root(posture) + pelvis * (kUp * kLowerSpine) +
                        slerp(pelvis, chest, 0.5F) * (kUp * kUpperSpine) +
                        chest * (kUp * kCollarHeight);

  const Vec3 reach = along_plane(place - shoulder, kLeft);
  const float span = length(reach);
  const auto corner = [](float a, float b, float opposite) {
    return arc_cosine((a * a + b * b - opposite * opposite) / (2 * a * b));
  };
  const float swing = arc_tangent(reach.z, -reach.y) - corner(kUpperArm, span, kForearm);
  return {swing / kDegree + posture.chest.pitch, spread,
          (kPi - corner(kUpperArm, kForearm, span)) / kDegree};
}

SourceClip record(std::string name, float seconds, float key_rate, const Performance& performance) {
  const std::int64_t spans = round_to_int(seconds * key_rate);

  Track root{kRoot, Track::Target::kTranslation};
  Track pelvis{kPelvis, Track::Target::kTranslation};
  std::vector<Track> tracks;
  for (JointIndex joint = kPelvis; joint < kJointCount; ++joint) {
    tracks.push_back({joint, Track::Target::kRotation});
  }

  for (std::int64_t key = 0; key <= spans; ++key) {
    const float time = seconds * (static_cast<float>(key) / static_cast<float>(spans));
    const Posture posture = performance(time);
    const Vec3 over_root = pelvis_over_root(posture);
    add_key(root, time, {posture.root.x, posture.root.y, posture.root.z});
    add_key(pelvis, time, {over_root.x, over_root.y, over_root.z});

    const Rotations local = rotations_of(posture);
    for (Track& track : tracks) {
      const Quat q = normalised(local[track.joint]);
      add_key(track, time, {q.x, q.y, q.z, q.w});
    }
  }

  tracks.push_back(std::move(root));
  tracks.push_back(std::move(pelvis));
  return {std::move(name), seconds, static_cast<float>(spans) / seconds, std::move(tracks)};
}

}  // namespace surefoot::mannequin
