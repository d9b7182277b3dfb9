#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <new>

#include "evidence/ring.hpp"
#include "support/characters.hpp"
#include "support/match.hpp"
#include "support/platforms.hpp"

namespace {

std::size_t allocations = 0;

void* counted_allocation(std::size_t size) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

void* or_throw(void* memory) {
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  return memory;
}

}  // namespace

// AddressSanitizer brings its own of each form, and objects to a mix of its and these.
// If two of them were inlined, GCC would take `malloc` and `free` for such a mix too.
[[gnu::noinline]] void* operator new(std::size_t size) {
  return or_throw(counted_allocation(size));
}
void* operator new[](std::size_t size) {
  return or_throw(counted_allocation(size));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return counted_allocation(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return counted_allocation(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete[](void* memory) noexcept {
  operator delete(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
void operator delete[](void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}

namespace surefoot::test {
namespace {

// Trades packets with no Link, which allocates. They are lost while `connected` is false.
void play_tick(Server& server, ClientId id, Client& client, double now, bool connected) {
  std::array<std::byte, kMaxPacketBytes> buffer{};
  server.tick();
  while (const std::size_t size = server.write(id, buffer)) {
    client.receive({buffer.data(), connected ? size : size / 2}, now);
  }

  while (client.tick_due(now)) {
    const TickTime time = client.predicted_time(now).value();
    client.tick(busy(*client.bracket(*client.owned(), time)->to));
  }
  const std::size_t size = client.write(buffer, now);
  if (size > 0 && connected) {
    server.receive(id, {buffer.data(), size});
  }
}

TEST(Allocation, ARunningMatchAllocatesNothing) {
  const auto world = make_world(hosted_deck());
  EventRing ring(100'000, 30, world.get());
  ServerSettings settings = server_settings();
  settings.match.world = world.get();
  settings.recorder = &ring;
  settings.match.characters = {mannequin(), runner()};

  const std::size_t at_start = allocations;
  Server server(settings);
  Client client({.match = settings.match, .recorder = &ring});
  const std::size_t when_made = allocations;

  const ClientId id = server.connect().value();
  CharacterId owned = server.spawn(0, {}).value();
  server.spawn(1, {});
  server.possess(id, owned);
  for (int tick = 1; tick <= 1300; ++tick) {
    if (tick % 100 == 0) {
      server.knock_back(owned, {3, 2, 0});
    }
    if (tick == 550) {
      server.despawn(owned);
      owned = server.spawn(0, {}).value();
      server.possess(id, owned);
      server.teleport(owned, position_from_metres(5, 0, 5), 0);
    }
    server.move_platform(1, {{{0, tick, 0}}});
    play_tick(server, id, client, tick / 60.0, tick % 400 < 350);
  }
  server.disconnect(id);
  const std::size_t at_end = allocations;

  EXPECT_GT(when_made, at_start);
  EXPECT_EQ(at_end, when_made);
  EXPECT_GE(client.counters().corrections, 10U);
  EXPECT_GT(server.counters().inputs_substituted, 0U);
}

}  // namespace
}  // namespace surefoot::test
