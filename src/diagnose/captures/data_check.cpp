#include "diagnose/captures/data_check.hpp"

#include <algorithm>

namespace surefoot::diagnosing {

DataCheck::DataCheck(const Captures& captures, std::vector<bool> apart)
    : captures_(&captures),
      apart_(std::move(apart)),
      kept_ticks_(static_cast<std::size_t>(ticks_in_play(captures))) {}

void DataCheck::add(std::size_t peer, const Event& event) {
  const auto* data = std::get_if<DataEvent>(&event.body);
  if (data == nullptr || apart_[peer]) {
    return;
  }

  if ((*captures_)[peer]->header().role == PeerRole::kServer) {
    sent_.push_back(*data);
    if (sent_.size() > kept_ticks_) {
      sent_.pop_front();
    }
    return;
  }

  const auto sent = std::find_if(sent_.rbegin(), sent_.rend(), [&](const DataEvent& candidate) {
    return candidate.server_tick == data->server_tick;
  });
  if (sent != sent_.rend()) {
    compare(peer, *sent, *data);
  }
}

void DataCheck::compare(std::size_t peer, const DataEvent& sent, const DataEvent& decoded) {
  ++compared_;
  if (sent.size == decoded.size && sent.bytes == decoded.bytes) {
    return;
  }

  const std::uint32_t tick = sent.server_tick.value;
  if (const auto known = incidents_.find(peer); known != incidents_.end()) {
    ++known->second.count;
    known->second.last = {tick};
    return;
  }

  std::string field = "match data size";
  std::array<int, 2> values{sent.size, decoded.size};
  if (sent.size == decoded.size) {
    const auto [ours, theirs] =
        std::mismatch(sent.bytes.begin(), sent.bytes.end(), decoded.bytes.begin());
    field = fmt::format("match data byte {}", ours - sent.bytes.begin());
    values = {static_cast<int>(*ours), static_cast<int>(*theirs)};
  }

  const std::string& server = captures_->front()->header().peer;
  const std::string& client = (*captures_)[peer]->header().peer;
  incidents_[peer] = {
      .stage = Stage::kCodec,
      .first = {tick},
      .last = {tick},
      .peers = {server, client},
      .field = field,
      .values = {{server, std::to_string(values[0])}, {client, std::to_string(values[1])}},
      .next = {"Check that both ends are the same version, with MatchRules whose data has the same "
               "size."},
      .explanation = fmt::format(
          "At the server's tick {}, the game's data that {} decoded is not what {} had: {} is {} "
          "and should be {}.",
          tick, client, server, field, values[1], values[0])};
}

void DataCheck::finish(Diagnosis& diagnosis) const {
  for (const auto& [peer, incident] : incidents_) {
    diagnosis.add(incident);
  }
  if (compared_ > 0) {
    diagnosis.notes.push_back(fmt::format(
        "The game's match data was compared with the server's in {} snapshots.", compared_));
  }
}

}  // namespace surefoot::diagnosing
