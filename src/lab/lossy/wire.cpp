#include "lab/lossy/wire.hpp"

#include <utility>

#include "net/packet.hpp"
#include "net/state_codec.hpp"

namespace surefoot::lossy {
namespace {

constexpr std::size_t kLengthBytes = 2;
// More than an Update takes with every field at its largest.
constexpr std::size_t kMostUpdateBytes = 80;

// An entry to be written again, with another state.
struct Rewrite {
  EntryLabel label;
  State state;
  std::optional<State> baseline;
};

struct Written {
  Packet bytes;
  std::size_t end = 0;  // of the entries that fitted
};

bool has_update(const Entry& entry, int owned) {
  return entry.label.form != EntryForm::kGone && entry.label.slot != owned;
}

const Graph& graph_of(const MatchSettings& match, const Entry& entry) {
  return match.characters[entry.label.kind]->graph;
}

Tick baseline_tick(const Entry& entry) {
  return entry.state.tick - entry.label.age;
}

Rewrite rewrite_of(const Entry& entry, const State& state, const State* baseline) {
  Rewrite rewrite{entry.label, state};
  if (entry.label.form == EntryForm::kDelta && baseline != nullptr) {
    rewrite.baseline = *baseline;
  } else if (entry.label.form == EntryForm::kDelta) {
    rewrite.label.form = EntryForm::kWhole;
  }
  return rewrite;
}

Rewrite unchanged(const Entry& entry, const SnapshotReader& reader) {
  return rewrite_of(entry, entry.state,
                    reader.remotes()[entry.label.slot].states.find(baseline_tick(entry)));
}

// As many entries from `begin` as fit. Only the first packet keeps the whole header.
Written write_snapshot(const MatchSettings& match, const Snapshot& snapshot,
                       std::span<const Rewrite> entries, std::size_t begin) {
  SnapshotHeader header = snapshot.header;
  MoveNews news = snapshot.news;
  if (begin > 0) {
    header = {header.sequence, header.tick};
    news = {};
  }

  std::array<std::byte, kMaxPacketBytes> buffer{};
  BitWriter writer = begin_packet(buffer);
  code_header(writer, header);
  LabelCoder labels(match, header);

  std::size_t end = begin;
  for (; end < entries.size(); ++end) {
    const std::size_t start = writer.position();
    Rewrite entry = entries[end];
    labels.code(writer, entry.label);
    if (entry.label.form != EntryForm::kGone) {
      code_snapshot_state(writer, entry.state, entry.baseline ? &*entry.baseline : nullptr,
                          *match.characters[entry.label.kind], match.tick_rate);
    }
    if (writer.bits_left() < kEndLabelBits + news_bits(news, header.tick)) {
      writer.rewind(start);
      break;
    }
  }
  EntryLabel last;
  labels.code(writer, last);
  write_news(writer, news, header.tick);

  const std::size_t size = finish_packet(buffer, writer, Direction::kToClient);
  return {{buffer.begin(), buffer.begin() + size}, end};
}

}  // namespace

Sender::Sender(const MatchSettings& match, int owned)
    : match_(&match),
      owned_(owned),
      reader_(match),
      sent_(static_cast<std::size_t>(match.max_characters)) {}

Update Sender::update_of(const Entry& entry) {
  const State& state = entry.state;
  std::optional<Sent>& sent = sent_[entry.label.slot];
  if (!sent) {
    sent = {state, state, state.tick};
  } else if (state.tick != sent->now.tick) {
    sent->before = std::exchange(sent->now, state);
  }
  if (state.tick - sent->refreshed >= match_->tick_rate) {
    sent->refreshed = state.tick;
  }

  // A client that has acknowledged nothing lately gets the animation whole, as it does the root.
  const bool refresh = sent->refreshed == state.tick || entry.label.form == EntryForm::kWhole;
  return update_between(graph_of(*match_, entry), sent->before, state, refresh);
}

std::vector<Packet> Sender::encode(std::span<const std::byte> snapshot) {
  if (reader_.read(snapshot, 0) != Verdict::kGood) {
    return {};
  }

  const std::span<const Entry> entries = reader_.snapshot().entries;
  std::vector<Rewrite> roots;
  for (const Entry& entry : entries) {
    Rewrite& root = roots.emplace_back(unchanged(entry, reader_));
    if (has_update(entry, owned_)) {
      // The first state in the list may be a layer's, in which no valid base can be.
      const auto strip = [&](State& state) {
        state = without_animation(state);
        state.state = match_->characters[entry.label.kind]->graph.first_state;
      };
      strip(root.state);
      if (root.baseline) {
        strip(*root.baseline);
      }
    }
  }

  std::vector<Packet> packets;
  for (std::size_t next = 0; packets.empty() || next < entries.size();) {
    Written written = write_snapshot(*match_, reader_.snapshot(), roots, next);
    Packet& bytes = written.bytes;
    auto length = static_cast<std::uint16_t>(bytes.size());

    bytes.resize(length + (written.end - next) * kMostUpdateBytes + kLengthBytes);
    BitWriter writer(std::span<std::byte>(bytes).subspan(length));
    for (; next < written.end; ++next) {
      if (has_update(entries[next], owned_)) {
        Update update = update_of(entries[next]);
        code_update(writer, graph_of(*match_, entries[next]), update);
      }
    }
    std::uint32_t padding = 0;
    writer.bits(padding, static_cast<int>(writer.bits_left() % 8));
    const std::size_t size = length + writer.position() / 8 + kLengthBytes;
    code_raw(writer, length);

    bytes.resize(size);
    packets.push_back(std::move(bytes));
  }
  return packets;
}

bool Parser::read(std::span<const std::byte> packet, double now) {
  if (packet.size() < kLengthBytes) {
    return false;
  }
  std::uint16_t length = 0;
  BitReader tail(packet.last(kLengthBytes));
  code_raw(tail, length);
  const std::span<const std::byte> body = packet.first(packet.size() - kLengthBytes);
  if (length > body.size() || reader_.read(body.first(length), now) != Verdict::kGood) {
    return false;
  }

  updates_.clear();
  update_bits_.clear();
  BitReader reader(body.subspan(length));
  for (const Entry& entry : roots().entries) {
    const std::size_t start = reader.position();
    std::optional<Update>& update = updates_.emplace_back();
    if (has_update(entry, owned_)) {
      update = Update{};
      code_update(reader, graph_of(*match_, entry), *update);
    }
    update_bits_.push_back(reader.position() - start);
  }
  return reader.finished();
}

bool Parser::measure(std::span<const std::byte> packet, std::vector<EntrySize>& entries,
                     std::size_t& header_bits) {
  entries.clear();
  header_bits = packet.size() * 8;
  if (!read(packet, 0)) {
    return false;
  }

  for (const Entry& entry : roots().entries) {
    const std::size_t bits = entry.bits + update_bits_[entries.size()];
    entries.push_back({.slot = static_cast<std::uint16_t>(entry.label.slot),
                       .bits = bits,
                       .owned = entry.label.slot == owned_,
                       .state = entry.label.form == EntryForm::kGone ? nullptr : &entry.state});
    header_bits -= bits;
  }
  return true;
}

Receiver::Receiver(const MatchSettings& match, int owned)
    : match_(&match),
      parser_(match, owned),
      followers_(static_cast<std::size_t>(match.max_characters)) {}

std::vector<Packet> Receiver::decode(std::span<const std::byte> packet, double now) {
  if (!parser_.read(packet, now)) {
    return {};
  }

  std::vector<Rewrite> states;
  for (const Entry& entry : parser_.roots().entries) {
    const std::optional<Update>& update = parser_.update(states.size());
    if (!update) {
      states.push_back(unchanged(entry, parser_.reader()));
      continue;
    }

    std::optional<Follower>& follower = followers_[entry.label.slot];
    if (!follower) {
      follower.emplace(*match_->characters[entry.label.kind], *match_);
    }
    const State state = follower->follow(entry.state, *update);
    states.push_back(rewrite_of(entry, state, follower->shown(baseline_tick(entry))));
  }

  std::vector<Packet> packets;
  for (std::size_t next = 0; packets.empty() || next < states.size();) {
    Written written = write_snapshot(*match_, parser_.roots(), states, next);
    packets.push_back(std::move(written.bytes));
    next = written.end;
  }
  return packets;
}

Ends::Ends(MatchSettings match, int owned, bool enabled) : match_(std::move(match)) {
  if (enabled) {
    sender_.emplace(match_, owned);
    receiver_.emplace(match_, owned);
  }
}

std::vector<Packet> Ends::encode(std::span<const std::byte> snapshot) {
  return sender_ ? sender_->encode(snapshot)
                 : std::vector<Packet>{Packet(snapshot.begin(), snapshot.end())};
}

std::vector<Packet> Ends::decode(const Packet& packet, double now) {
  return receiver_ ? receiver_->decode(packet, now) : std::vector<Packet>{packet};
}

}  // namespace surefoot::lossy
