#include "lab/faults/faulty_wire.hpp"

#include <array>

#include "lab/faults/faulty_step.hpp"
#include "net/input_packet.hpp"
#include "net/limits.hpp"
#include "net/packet.hpp"
#include "net/state_codec.hpp"

namespace surefoot {

FaultySnapshots::FaultySnapshots(const Fault& fault, MatchSettings match)
    : fault_(fault), trigger_(fault), match_(std::move(match)), reader_(match_) {}

State FaultySnapshots::damaged(const Entry& entry) const {
  State state = entry.state;
  if (entry.label.form == EntryForm::kGone || entry.label.slot != fault_.slot ||
      !trigger_.is_armed(state.tick)) {
    return state;
  }

  const int grain = fault_.size + 1;
  if (fault_.kind.bug == Bug::kCodecPosition) {
    state.position.z ^= fault_.size;
  } else if (fault_.kind.bug == Bug::kCodecPhase) {
    state.phase ^= static_cast<Phase>(fault_.size);
  } else {
    state.yaw = static_cast<Angle>(state.yaw / grain * grain);
    for (std::int16_t& parameter : state.parameters) {
      parameter = static_cast<std::int16_t>(parameter / grain * grain);
    }
  }
  return is_valid(*match_.characters[entry.label.kind], state) ? state : entry.state;
}

void FaultySnapshots::filter(int /*player*/, Packet& packet, double now) {
  if (reader_.read(packet, now) != Verdict::kGood) {
    return;
  }

  std::array<std::byte, kMaxPacketBytes> buffer{};
  BitWriter writer = begin_packet(buffer);
  SnapshotHeader header = reader_.snapshot().header;
  code_header(writer, header);
  LabelCoder labels(match_, header);

  bool changed = false;
  for (const Entry& entry : reader_.snapshot().entries) {
    EntryLabel label = entry.label;
    labels.code(writer, label);
    if (label.form == EntryForm::kGone) {
      continue;
    }

    const History& states = reader_.remotes()[label.slot].states;
    const State* baseline =
        label.form == EntryForm::kDelta ? states.find(entry.state.tick - label.age) : nullptr;
    State state = damaged(entry);
    changed = changed || state != entry.state;
    code_snapshot_state(writer, state, baseline, *match_.characters[label.kind], match_.tick_rate);
  }
  EntryLabel end;
  labels.code(writer, end);

  if (changed && writer.ok()) {
    trigger_.fire();
    const std::size_t size = finish_packet(buffer, writer, Direction::kToClient);
    packet.assign(buffer.begin(), buffer.begin() + size);
  }
}

FaultyInputs::FaultyInputs(const Fault& fault, MatchSettings match)
    : fault_(fault),
      match_(std::move(match)),
      inputs_(static_cast<std::size_t>(max_lead_ticks(match_))),
      claims_(match_.meet ? inputs_.size() : 0) {}

void FaultyInputs::damage(Tick tick, Input& input, Claims* claims) const {
  if (fault_.kind.bug == Bug::kInputPacket &&
      (tick == fault_.tick || (fault_.repeats && tick > fault_.tick))) {
    input.look = static_cast<Angle>(input.look ^ fault_.size);
  }

  if (fault_.kind.bug == Bug::kClockRewind && tick >= fault_.tick && claims != nullptr) {
    const auto age = [&](std::int32_t& lag) {
      lag = std::min(lag + fault_.size * kPartsPerTick, kMaxClaimedTicks * kPartsPerTick);
    };
    age(claims->usual_lag);
    for (Claim& claim : std::span(claims->items).first(claims->count)) {
      age(claim.lag);
    }
  }
}

// An input is sent many times over, and a bug in its codec spoils every copy.
void FaultyInputs::filter(int player, Packet& packet, double /*now*/) {
  InputHeader header{Acks(match_)};
  const auto read = read_input_packet(packet, header, inputs_, claims_);
  const bool strikes = player == fault_.slot || fault_.kind.bug == Bug::kClockRewind;
  if (!strikes || !read || read->empty() || header.newest < fault_.tick) {
    return;
  }

  const std::span<Claims> claims = std::span(claims_).first(match_.meet ? read->size() : 0);
  for (std::size_t back = 0; back < read->size(); ++back) {
    damage(header.newest - static_cast<int>(back), inputs_[back],
           match_.meet ? &claims[back] : nullptr);
  }
  if (fault_.kind.bug == Bug::kClockInput) {
    header.newest = header.newest + input_delay_of(fault_);
  }

  std::array<std::byte, kMaxPacketBytes> buffer{};
  const std::size_t size = write_input_packet(buffer, header, *read, claims);
  packet.assign(buffer.begin(), buffer.begin() + size);
}

}  // namespace surefoot
