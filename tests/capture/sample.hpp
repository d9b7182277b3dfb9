#pragma once

#include <string>

namespace surefoot::test {

// A small capture in the present format. It has every type of event, and a character with legs and
// both kinds of blend.
const std::string& sample_capture();

}  // namespace surefoot::test
