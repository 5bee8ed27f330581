#include "libraries/support/errors.hpp"

namespace sluice {

void rethrow_at(const std::string& place) {
  const std::string start = place.empty() ? "" : place + ": ";
  try {
    throw;
  } catch (const InputError& error) {
    throw InputError(start + error.what());
  } catch (const CheckFailure& error) {
    throw CheckFailure(start + error.what());
  } catch (const std::bad_alloc&) {
    throw Error(start + "out of memory");
  } catch (const std::exception& error) {
    throw Error(start + error.what());
  } catch (...) {
    throw Error(start + "threw something that is no std::exception");
  }
}

}  // namespace sluice
