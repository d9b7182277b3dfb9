#include "import/bake/soles.hpp"

namespace surefoot::baking {
namespace {

// A foot's proportions, as shares of the leg's length, for what a skeleton does not show.
constexpr float kHeelBehindAnkle = 0.055F;
constexpr float kBallAheadOfAnkle = 0.16F;
constexpr float kToeHeight = 0.02F;
constexpr float kAnkleHeight = 0.09F;
// Feet farther than this above y = 0 are not standing on it.
constexpr float kThickestSole = 0.15F;

// A foot is at rest when it moves and turns slower than this.
constexpr float kRestingSpeed = 0.15F;
constexpr float kRestingTurnRate = 30 * kDegree;

// A resting ankle this far above its lowest is on tiptoe or in the air. A tilted floor is allowed
// for by taking each clip by itself.
constexpr float kRaisedMetres = 0.03F;

// A foot at one key.
struct Sample {
  Vec3 up;       // in the ankle's space
  Vec3 forward;  // the figure's, likewise
  Vec3 toe;      // likewise
  float height = 0;
  float unrest = 0;  // under 1 if at rest
};

// The keys at which the ankle is low, at one even rate whatever the clip's own.
void add_low_samples(const Figure& figure, const Leg& leg, const Draft& draft,
                     std::vector<Sample>& samples) {
  const std::vector<Transform> ankle = path_of(figure, draft, leg.ankle);
  const std::vector<Vec3> velocities = ground_velocities(draft, ankle, {});
  float lowest = ankle.front().translation.y;
  for (const Transform& key : ankle) {
    lowest = std::min(lowest, key.translation.y);
  }

  constexpr float kSampleSeconds = 1.0F / 60;
  const Key stride = std::max<Key>(1, round_to_int(kSampleSeconds / draft.key_seconds()));
  for (Key key = 0; key < draft.spans(); key += stride) {
    if (ankle[key].translation.y > lowest + kRaisedMetres) {
      continue;
    }
    const Transform to_ankle = inverse(ankle[key]);
    const float turn_rate =
        length(rotation_vector(to_ankle.rotation * ankle[key + 1].rotation)) / draft.key_seconds();

    Sample sample{to_ankle.rotation * kUp, to_ankle.rotation * kForward};
    if (leg.toe != kNoJoint) {
      sample.toe = to_ankle * model_of(figure, draft.poses[key], leg.toe).translation;
    }
    sample.height = ankle[key].translation.y;
    sample.unrest = std::max(length(velocities[key]) / kRestingSpeed, turn_rate / kRestingTurnRate);
    samples.push_back(sample);
  }
}

// The typical flat foot. If it never rests, as in a set of runs, its calmest keys stand in.
Sample flat_foot(const std::vector<Sample>& samples) {
  float calmest = samples.front().unrest;
  for (const Sample& sample : samples) {
    calmest = std::min(calmest, sample.unrest);
  }

  std::vector<Vec3> ups;
  std::vector<Vec3> forwards;
  std::vector<Vec3> toes;
  std::vector<float> heights;
  for (const Sample& sample : samples) {
    if (sample.unrest <= std::max(1.0F, 2 * calmest)) {
      ups.push_back(sample.up);
      forwards.push_back(sample.forward);
      toes.push_back(sample.toe);
      heights.push_back(sample.height);
    }
  }
  return {normalised(median(ups), kUp), median(forwards), median(toes), median(heights)};
}

// Returns the height of the floor under this foot.
float fit_sole(Leg& leg, const Sample& flat, float leg_length) {
  const Vec3 to_toe = along_plane(flat.toe, flat.up);
  const bool has_toe = length(to_toe) > kHeelBehindAnkle * leg_length;
  const Vec3 ahead = normalised(has_toe ? to_toe : along_plane(flat.forward, flat.up), kForward);

  const float toe_drop = has_toe ? -dot(flat.toe, flat.up) : 0;
  const float clearance = flat.height - toe_drop;
  const bool stands_on_zero =
      clearance > -kToeHeight * leg_length && clearance < kThickestSole * leg_length;
  const float ankle_height =
      stands_on_zero ? flat.height : toe_drop + (has_toe ? kToeHeight : kAnkleHeight) * leg_length;

  const Vec3 below = flat.up * -ankle_height;
  leg.sole_normal = flat.up;
  leg.heel = below - ahead * (kHeelBehindAnkle * leg_length);
  leg.ball = below + (has_toe ? to_toe : ahead * (kBallAheadOfAnkle * leg_length));
  return flat.height - ankle_height;
}

}  // namespace

float measure_soles(Figure& figure, std::span<const ClipRecipe> recipes,
                    std::span<const Draft> drafts) {
  float floor = 0;
  for (Leg& leg : figure.rig.legs) {
    std::vector<Sample> samples;
    for (std::size_t clip = 0; clip < drafts.size(); ++clip) {
      if (!recipes[clip].airborne) {
        add_low_samples(figure, leg, drafts[clip], samples);
      }
    }

    // A character that never lands still needs soles.
    if (samples.empty()) {
      const Transform to_ankle = inverse(model_of(figure, drafts[0].poses[0], leg.ankle));
      samples.push_back({to_ankle.rotation * kUp, to_ankle.rotation * kForward});
      samples.back().height = kAnkleHeight * figure.leg_length;
    }
    floor += fit_sole(leg, flat_foot(samples), figure.leg_length) / kLegCount;
  }
  return floor;
}

}  // namespace surefoot::baking
