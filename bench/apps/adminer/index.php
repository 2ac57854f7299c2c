<?php
// With this cookie, Adminer does not ask its makers for the latest version.
$_COOKIE['adminer_version'] = '0';

function adminer_object() {
    // SQLite has no passwords, and Adminer refuses to sign in without one.
    return new class extends Adminer {
        function login($login, $password) {
            return true;
        }
    };
}

require 'adminer.php';
