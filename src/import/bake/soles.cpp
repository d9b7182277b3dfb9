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
constexpr float kRestingTurnRate = 40 * kDegree;
// Long enough for the jitter of markers to cancel.
constexpr float kTurnWindowSeconds = 0.1F;

// A resting ankle this far above its lowest is on tiptoe or in the air. A tilted floor is allowed
// for by taking each clip by itself.
constexpr float kRaisedMetres = 0.03F;

// Each clip gives at most this many samples, so that one long take does not outvote the rest: a
// captured foot's pitch differs by as much as 10 degrees from session to session.
constexpr Key kMostSamplesPerClip = 30;
constexpr float kSampleSeconds = 1.0F / 60;

// A foot at one key.
struct Sample {
  Vec3 up;       // in the ankle's space
  Vec3 forward;  // the figure's, likewise
  Vec3 toe;      // likewise
  float height = 0;
  float unrest = 0;  // under 1 if at rest
};

// Keys at which the ankle is low, evenly spaced.
std::vector<Key> low_keys(const Draft& draft, const std::vector<Transform>& ankle) {
  float lowest = ankle.front().translation.y;
  for (Key key = 0; key < draft.spans(); ++key) {
    lowest = std::min(lowest, ankle[key].translation.y);
  }

  std::vector<Key> low;
  for (Key key = 0; key < draft.spans(); ++key) {
    if (ankle[key].translation.y < lowest + kRaisedMetres) {
      low.push_back(key);
    }
  }

  const auto count = static_cast<Key>(low.size());
  const Key stride = std::max<Key>(round_to_int(kSampleSeconds / draft.key_seconds()),
                                   count / kMostSamplesPerClip + 1);
  std::vector<Key> spaced;
  for (Key index = 0; index < count; index += stride) {
    spaced.push_back(low[index]);
  }
  return spaced;
}

float turn_rate(const Draft& draft, const std::vector<Transform>& ankle, Key key) {
  const Key reach = std::max<Key>(1, round_to_int(kTurnWindowSeconds / 2 / draft.key_seconds()));
  const Quat turn = inverse(ankle[draft.stored(key - reach)].rotation) *
                    ankle[draft.stored(key + reach)].rotation;
  return length(rotation_vector(turn)) / kTurnWindowSeconds;
}

void add_low_samples(const Figure& figure, const Leg& leg, const Draft& draft,
                     std::vector<Sample>& samples) {
  const std::vector<Transform> ankle = path_of(figure, draft, leg.ankle);
  const std::vector<Vec3> velocities = ground_velocities(draft, ankle, {});
  for (const Key key : low_keys(draft, ankle)) {
    const Transform to_ankle = inverse(ankle[key]);
    Sample sample{to_ankle.rotation * kUp, to_ankle.rotation * kForward};
    if (leg.toe != kNoJoint) {
      sample.toe = to_ankle * model_of(figure, draft.poses[key], leg.toe).translation;
    }
    sample.height = ankle[key].translation.y;
    sample.unrest = std::max(length(velocities[key]) / kRestingSpeed,
                             turn_rate(draft, ankle, key) / kRestingTurnRate);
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
