// A foot on a platform, which need not be the one that the body rides.
#include "view/feet/foot.hpp"

namespace surefoot {

void GroundedFoot::carry(const FootCarry& carry) {
  const PlatformId body = carry.carriage.platform;
  const PlatformId surface = held_ ? surface_ : body;
  if (body == kNoPlatform && surface == kNoPlatform && foothold_.platform == kNoPlatform) {
    carried_ = {};
    return;
  }

  const Conveyance of_body = carry.ride_of(body);
  const Vec3 root_shift = of_body.shift_of(carry.root);

  const Conveyance of_sole = carry.ride_of(surface);
  carried_ = {of_sole.shift_of(carry.root, sole_.heel), of_sole.shift_of(carry.root, sole_.ball)};
  sole_ = {sole_.heel + (carried_.heel - root_shift), sole_.ball + (carried_.ball - root_shift)};
  heading_ += of_sole.turn();
  turn_spring(gradient_, of_sole.turn());

  const Conveyance of_foothold = carry.ride_of(foothold_.platform);
  foothold_.point += of_foothold.shift_of(carry.root, foothold_.point) - root_shift;
  foothold_.gradient = turned(foothold_.gradient, of_foothold.turn());

  for (Vec3* vector : {&velocity_, &landing_offset_, &foothold_shift_}) {
    *vector = turned(*vector, of_body.turn());
  }
  for (Spring<Vec3>* spring : {&animated_, &offset_, &inertia_, &steer_}) {
    turn_spring(*spring, of_body.turn());
  }
}

}  // namespace surefoot
